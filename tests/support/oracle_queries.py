"""Check the world's answers to questions against the oracle's."""

import math

from support.oracle import UNIT, box_of, grown, overlaps, ray_crossings, stops, swept, units
from support.oracle_moves import FARTHEST


class BrokenPromise(AssertionError):
    """Its first argument names the promise."""


def require(condition, promise, *details):
    if not condition:
        raise BrokenPromise(promise, *details)


def check_query(scene, stage, found, x, y, width, height, mask):
    box = box_of(x, y, width, height)
    expected = {thing.key for thing in scene.near(box) if thing.layer & mask and overlaps(box, thing)}
    keys = [stage.key(target) for target in found]
    require(set(keys) == expected and len(keys) == len(expected), "query lists what overlaps", keys, expected)
    speck = (box[0], box[1], box[0] + 1, box[1] + 1)
    solid = stage.world.solid_at(x, y, mask=mask)
    require(solid == bool(scene.solids_over(speck, mask)), "solid_at is true in solids", solid)


def check_boxcast(scene, stage, hit, x, y, width, height, dx, dy, mask):
    box, dx, dy = box_of(x, y, width, height), units(dx), units(dy)
    inside = {thing.key for thing in scene.solids_over(box, mask)}
    if "edge" in inside or (dx and dy and max(abs(dx), abs(dy)) > FARTHEST):
        return
    if inside:
        require(hit and hit.distance == 0 and stage.key(hit.target) in inside, "a cast from inside hits", hit)
        return
    met = stops(box, dx, dy, scene.blockers(grown(swept(box, dx, dy), 1), mask))
    _check_first(stage, hit, [(stop.time, stop.thing) for stop in met], dx, dy, "boxcast finds the first hit")


def check_raycast(scene, stage, hit, x, y, end_x, end_y, mask):
    x, y, dx, dy = units(x), units(y), units(end_x - x), units(end_y - y)
    around = [(left, top, left + 1, top + 1) for left in (x - 1, x) for top in (y - 1, y)]
    buried = [{thing.key for thing in scene.solids_over(speck, mask)} for speck in around]
    if all(buried):
        # A speck is wider than a point, so this also takes in starts that are on a surface.
        if not any("edge" in keys for keys in buried):
            require(hit and hit.distance == 0, "a ray from inside hits at once", hit)
        return
    if any("edge" in keys for keys in buried):
        return
    met = ray_crossings(x, y, dx, dy, scene.blockers(grown(swept((x, y, x, y), dx, dy), 1), mask))
    square = [(time, thing) for time, thing, _, clips in met if not clips]
    first = min([time for time, _ in square], default=2)
    if any(time <= first and (clips or (time == 1 and thing.key == "edge")) for time, thing, _, clips in met):
        # Through a corner it may stop or graze, but never later than the first plain crossing.
        times = [time for time, *_ in met if time <= first]
        distances = [math.hypot(dx, dy) * time / UNIT for time in times]
        if hit is None:
            require(first >= 1, "a ray is stopped by an edge that it crosses")
        else:
            require(
                any(math.isclose(hit.distance, d, abs_tol=1e-9) for d in distances), "a ray ends on an edge"
            )
        return
    _check_first(stage, hit, square, dx, dy, "raycast finds the first hit")
    if hit is not None:
        normals = [
            (e.nx / math.hypot(e.nx, e.ny), e.ny / math.hypot(e.nx, e.ny)) for t, _, e, _ in met if t == first
        ]
        require(
            any(math.dist(hit.normal, normal) < 1e-9 for normal in normals), "a ray's normal is its edge's"
        )


def _check_first(stage, hit, met, dx, dy, promise):
    require(bool(met) == (hit is not None), promise, hit, [(float(time), thing.key) for time, thing in met])
    if met:
        first = min(time for time, _ in met)
        distance = math.hypot(dx * first, dy * first) / UNIT
        require(math.isclose(hit.distance, distance, abs_tol=1e-9), promise, hit.distance, distance)
        require(stage.key(hit.target) in [thing.key for time, thing in met if time == first], promise, hit)
