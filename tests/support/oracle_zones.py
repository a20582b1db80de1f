"""Which zone acts on a body."""

from typing import NamedTuple

from support.oracle import encloses, overlaps


class Forces(NamedTuple):
    flow_x: float
    flow_y: float
    gravity_scale: float
    drag: float


STILL_AIR = Forces(0, 0, 1, 0)


def forces_of(tile):
    return Forces(*tile.flow, tile.gravity_scale, tile.drag)


def is_zone(tile):
    return forces_of(tile) != STILL_AIR


def zone_place(tile):
    """A name for all the cells of one zone tile, whatever their shapes."""
    return f"zone {tuple(value + 0.0 for value in forces_of(tile))} {tile.tag} {tile.layer}"


def zone_at(scene, box):
    """The forces at a box's centre. None if it is outside a zone by under a unit, which may count either way."""
    if not scene.has_zones:
        return STILL_AIR
    x, y = box[0] + box[2], box[1] + box[3]  # doubled, to be whole
    speck = (x - 1) // 2, (y - 1) // 2, x // 2 + 1, y // 2 + 1
    zones = [thing for thing in scene.near(speck) if thing.zone and overlaps(speck, thing)]
    if not zones:
        return STILL_AIR
    front = max(thing.zone[0] for thing in zones)
    zones = [thing for thing in zones if thing.zone[0] == front]
    if not all(_is_on_edge(thing, x, y) or (thing.closed and encloses(thing, box)) for thing in zones):
        return None
    # On the seam between cells, it gets the middle of what they would give.
    settings = zip(*(forces_of(thing.zone[1]) for thing in zones), strict=True)
    return Forces(*((min(values) + max(values)) / 2 for values in settings))


def _is_on_edge(thing, twice_x, twice_y):
    for edge in thing.edges:
        left, top, right, bottom = edge.bounds
        if 2 * left <= twice_x <= 2 * right and 2 * top <= twice_y <= 2 * bottom:
            if edge.height(twice_x, twice_y) == edge.height(*(2 * value for value in edge.start)):
                return True
    return False
