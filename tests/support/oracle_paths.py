"""Check that a move went where it had to, and noticed all that it passed."""

import math
from collections import Counter

from support.oracle import (
    UNIT,
    crosses,
    grown,
    moved,
    stops,
    swept,
)
from support.oracle_moves import (
    FARTHEST,
    could_walk_on,
    forced_path,
    heading,
    is_floor,
    is_wide_open,
    support,
)
from support.oracle_queries import require
from support.oracle_scene import Scene
from support.worlds import Stage


class PathJudge:
    def __init__(self, story):
        self.stage, self.scene = Stage(story), Scene(story)
        self.gone = set()  # what has been removed or replaced gives no `exit`, so it is not followed
        self.tally = Counter()

    def check_path(self, actor, start, dx, dy, slide, snap, contacts, known, parts):
        scene = self.scene
        has_legs = slide and min(abs(dx), abs(dy)) > scene.half_tile
        area = grown(swept(start, dx, dy), scene.half_tile + 3 if has_legs else 2)
        near = scene.near(area, actor)
        blockers = scene.blockers(area, actor.mask, actor, near)
        hits = [contact for contact in contacts if contact.kind == "hit"]
        missed = scene.offset(moved(start, dx, dy), actor.box)
        if not slide:
            path = self.check_line(actor, start, dx, dy, blockers, hits)
        elif has_legs:
            path = None
            if missed != (0, 0):
                require(
                    not is_wide_open(scene, actor, start, dx, dy, blockers), "never stopped short", missed
                )
        else:
            path = forced_path(scene, actor, start, dx, dy, snap, blockers)
        if path is None:
            self.check_progress(actor, dx, dy, missed, hits)
            return
        self.tally["exact paths"] += 1
        box, crossed = start, set()
        for part in path:
            sensed = [thing for thing in near if thing.layer & actor.senses and thing not in blockers]
            crossed.update(
                thing.place for thing in sensed if scene.is_sensed(thing) and crosses(box, *part, thing)
            )
            box = moved(box, *part)
        require(
            scene.offset(box, actor.box) == (0, 0), "stops exactly flush", actor.rect, [v / UNIT for v in box]
        )
        require(hits or box == moved(start, dx, dy), "what blocks is reported")
        if crossed:
            entered = {self.stage.place(contact.target) for contact in contacts if contact.kind == "enter"}
            require(crossed - self.gone <= entered | known, "never past unnoticed", crossed, entered)
        for part in parts:
            self.expect_from_path(
                part, moved(part.box, *(-sum(axis) for axis in zip(*path, (0, 0), strict=True))), path
            )

    def expect_from_path(self, part, box, path):
        """A part is told of what it passed in the next tick."""
        for leg in path:
            for thing in self.scene.near(swept(box, *leg), part):
                if thing.layer & part.senses and self.scene.is_sensed(thing) and crosses(box, *leg, thing):
                    part.due.add(thing.place)
                    self.tally["passed by parts"] += 1
            box = moved(box, *leg)

    def check_line(self, actor, start, dx, dy, blockers, hits):
        if max(abs(dx), abs(dy)) > FARTHEST:
            went = actor.box[0] - start[0], actor.box[1] - start[1]
        else:
            time = min([stop.time for stop in stops(start, dx, dy, blockers)], default=1)
            near_x, near_y = int(dx * time), int(dy * time)
            off_x, off_y = self.scene.offset(moved(start, near_x, near_y), actor.box)
            went = near_x + off_x, near_y + off_y
            error = max(abs(went[0] - dx * time), abs(went[1] - dy * time))
            if error >= 1:  # only in the tip of a wedge, where no whole-unit point is free
                xs, ys = ({math.floor(length * time), math.ceil(length * time)} for length in (dx, dy))
                free = [(x, y) for x in xs for y in ys if not stops(start, x, y, blockers)]
                require(
                    error <= 256 and len(free) in (0, 2), "a straight move ends at its first hit", went, free
                )
            require(hits or time == 1, "what blocks is reported")
        require(not stops(start, *went, blockers), "never through, on a straight line", actor.rect)
        return [went]

    def check_progress(self, actor, dx, dy, missed, hits):
        """For a path that the oracle cannot foretell: whatever motion was lost has a cause."""
        if actor.up is None:
            require(hits or missed == (0, 0), "never stopped short", missed)
            return
        axis = 0 if actor.up[1] else 1
        require(hits or not missed[axis], "keeps its speed along the floor", missed)
        along = (dy, dx)[axis]
        if along and (dx, dy)[axis]:
            return
        blockers = self.scene.blockers(grown(actor.box, 256), actor.mask, actor)
        if missed[axis] and not along and all(hit.normal[0] * hit.normal[1] == 0 for hit in hits):
            require(
                not could_walk_on(actor, actor.box, heading(dx, dy), blockers), "never stopped short", missed
            )
        under = support(actor, actor.box, blockers)
        if not under or any(not stop.tilted or is_floor(actor, stop) for stop in under):
            require(actor.body.on_floor == bool(under), "on_floor is what it touches", actor.rect)
        elif not actor.body.on_floor:
            fallen = actor.body.forecast(-actor.up[0], -actor.up[1])
            require(fallen != actor.rect[:2], "slides down what it cannot stand on", actor.rect)

    def check_solid_move(self, whole, start, dx, dy, contacts, before):
        scene, root = self.scene, whole[0].root
        if scene.wraps or any(member.mask for member in whole) or (dx and dy):
            return
        went = scene.offset(start, root.box)
        solids = [member for member in whole if member.solid and not member.face]
        if went != (dx, dy) and all(max(map(abs, member.box)) < 2**39 for member in whole):
            require(
                not solids or any(c.kind == "squish" for c in contacts), "a lift stops only to squish", went
            )
        for member in solids if went != (0, 0) else ():
            self.check_none_passed(member, before[member], dx, before)

    def check_none_passed(self, actor, start, dx, before):
        for other in self.scene.actors.values():
            if actor.meets(other) and other.mask & actor.layer:
                # Seen from the lift, a body that is still in its lane has not changed sides.
                was = before.get(other, other.box)
                lane = 1 if dx else 0
                if (
                    was[lane] == other.box[lane]
                    and was[lane] < start[lane + 2]
                    and was[lane + 2] > start[lane]
                ):
                    ahead = was[1 - lane] > start[1 - lane], other.box[1 - lane] > actor.box[1 - lane]
                    require(ahead[0] == ahead[1], "never through a body that it blocks", other.name)
