"""Where a move must end, and by what path, as far as the rules leave the engine no choice."""

from support.oracle import crosses, grown, moved, overlaps, room, stops, swept

FARTHEST = 2**42  # units; the direction of a longer line is rounded


def heading(dx, dy):
    return (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)


def is_floor(actor, stop):
    return stop.tilted and actor.up is not None and stop.edge.degrees(actor.up) <= actor.max_slope + 1e-9


def support(actor, box, blockers):
    """The stops right under the body."""
    return room(box, (-actor.up[0], -actor.up[1]), 1, blockers)[1]


def tick_speed(actor, zone):
    """Its velocity after a sixtieth of a second of gravity, and then of drag."""
    body = actor.body
    new = [body.vx, body.vy]
    pull = 900 * body.gravity_scale * zone.gravity_scale * (1 / 60)
    if actor.up and pull:
        axis, sign = abs(actor.up[1]), -sum(actor.up) * (1 if pull > 0 else -1)
        fall = new[axis] * sign
        new[axis] = sign * max(fall, min(fall + abs(pull), body.max_fall))
    return tuple(speed / (1 + zone.drag * (1 / 60)) for speed in new)


def tick_displacement(actor, zone):
    """In px: the mean of the old and new speeds, and the flow."""
    speeds = zip((actor.body.vx, actor.body.vy), tick_speed(actor, zone), zone[:2], strict=True)
    return tuple((old + new) / 2 * (1 / 60) + flow * (1 / 60) for old, new, flow in speeds)


def forced_path(scene, actor, box, dx, dy, snap, blockers):
    """The straight parts of a sliding move, or None if a slope, a step or a leg has a say in it."""
    if min(abs(dx), abs(dy)) > scene.half_tile or (dx and dy and max(abs(dx), abs(dy)) > FARTHEST):
        return None
    if actor.up is None:
        if dx and dy:
            return None if stops(box, dx, dy, blockers) else [(dx, dy)]
        across, along = (0, 0), (dx, dy)
    else:
        across, along = ((dx, 0), (0, dy)) if actor.up[1] else ((0, dy), (dx, 0))
    path = []
    if across != (0, 0):
        if snap and heading(*along) != actor.up and _may_follow_ground(actor, box, across, blockers):
            return None
        way = heading(*across)
        gap, met = room(box, way, abs(sum(across)), blockers)
        if met and (actor.step_height or all(stop.tilted for stop in met)):
            return None
        path.append((way[0] * gap, way[1] * gap))
        box = moved(box, *path[0])
    if along != (0, 0):
        way = heading(*along)
        gap, met = room(box, way, abs(sum(along)), blockers)
        if met and all(stop.tilted and not is_floor(actor, stop) for stop in met):
            return None
        path.append((way[0] * gap, way[1] * gap))
    return path


def _may_follow_ground(actor, box, across, blockers):
    if not actor.step_height:
        left, top, right, bottom = grown(swept(box, *across), 1)
        for thing in blockers:
            if thing.left <= right and thing.right >= left and thing.top <= bottom and thing.bottom >= top:
                if any(edge.sloped for edge in thing.edges):
                    break
        else:
            return False
    return bool(support(actor, box, blockers))


def is_wide_open(scene, actor, box, dx, dy, blockers):
    """Whether nothing is within half a tile of the straight line, which is as far as legs may stray."""
    wide = grown(box, scene.half_tile + 2)
    return not any(crosses(wide, dx, dy, thing) for thing in blockers)


def could_walk_on(actor, box, way, blockers):
    """Whether a walker has nothing ahead of it, or only a walkable slope with room above."""
    met = room(box, way, 1, blockers)[1]
    if not all(is_floor(actor, stop) for stop in met):
        return False
    if not met:
        return True
    ahead = moved(box, way[0], way[1])
    raised = moved(ahead, actor.up[0] * 128, actor.up[1] * 128)
    return not (
        stops(box, actor.up[0] * 128, actor.up[1] * 128, blockers)
        or stops(moved(box, actor.up[0] * 128, actor.up[1] * 128), *way, blockers)
        or any(overlaps(raised, thing) for thing in blockers if thing.face is None)
    )
