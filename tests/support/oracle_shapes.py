"""Check a shape's shift or turn: where it ended, whom it moved, and that it passed over nobody."""

from support.oracle import Thing, grown, moved, overlaps, units
from support.oracle_motions import Shift, Turn, fine, is_within
from support.oracle_queries import require
from support.oracle_referee import Referee
from support.oracle_scene import in_units

ROUNDING = 0.51  # units, on each axis


class ShapeJudge(Referee):
    def __init__(self, story):
        super().__init__(story)
        self.ideal = {}  # for each shape that has moved: its corners with no rounding, and how sure those are

    def move_shape(self, verb, name, *arguments):
        """Returns what the shape did."""
        scene, old = self.scene, self.scene.terrain.get(name)
        actors = list(scene.actors.values())
        was_free = not any(actor.embedded for actor in actors)
        is_cage = old is not None and self.cage is not None and self.cage[0].key == name
        for actor in actors if is_cage else ():
            actor.caged = actor.box, self.is_caged(actor.box)
        points = self.stage.named[name].points
        arrived = self.stage.perform(verb, name, *arguments)
        if old is None:
            require(not arrived and self.stage.named[name].points == points, "a removed shape does not move")
            return None
        new = old.with_points(in_units(self.stage.named[name].points))
        asked = (
            Shift(*map(units, arguments))
            if verb == "shift"
            else Turn(arguments[0], *map(units, arguments[1:]))
        )
        motion = self.check_pose(old, new, asked, arrived)
        scene.put(name, new)
        if is_cage:
            self.cage = Thing(name, new.points), False
        before = self.look()
        for actor in actors:
            self.check_place(actor)
            actor.shoved |= actor in before
            if is_cage and was_free and actor.mask:
                if actor not in before:
                    self.check_cage(actor, actor.box)
                self.tally["caged by what moves"] += actor.caged[1] > 0
            elif is_cage:
                actor.caged = None, False  # the cage is free to pass over it
        self.tally.update(("moves", f"{verb}s"))
        require(arrived or (old.solid and not old.face), "only what can crush stops short", name)
        if was_free:
            require(not any(actor.embedded for actor in actors), "a shape leaves nobody embedded")
            self.check_reach(old, asked, before, arrived)
            self.check_sweep(old, new, motion, before)
        return arrived

    def check_pose(self, old, new, asked, arrived):
        """Returns the motion that it made."""
        ideal, slack = self.ideal.get(old.key, (fine(old.points), ROUNDING))
        motion = asked if arrived else asked.part_done(old.points, new.points)
        require(motion is not None, "a shape stops on its way", new.points)
        if isinstance(motion, Shift):
            require(fine(new.points) == motion.apply(fine(old.points)), "a shape shifts exactly", new.points)
        ideal = motion.apply(ideal)
        if arrived or isinstance(motion, Shift):
            require(is_within(new.points, ideal, slack), "a shape is where it was sent", new.points)
        else:  # the angle is known only from corners that have been rounded
            require(is_within(new.points, ideal, 2 * slack + 3), "a shape keeps its shape", new.points)
            ideal, slack = fine(new.points), ROUNDING + 0.71
        self.ideal[old.key] = ideal, slack
        return motion

    def laps_of(self, actor, box, area):
        """The box, on each lap where it touches the area."""
        copies = self.scene.on_laps([actor.thing.shifted(box[0] - actor.box[0], box[1] - actor.box[1])], area)
        return [
            (t.left, t.top, t.right, t.bottom)
            for t in copies
            if t.left <= area[2] and t.right >= area[0] and t.top <= area[3] and t.bottom >= area[1]
        ]

    def check_reach(self, old, motion, before, arrived):
        """Those that moved were in its way, or attached to one that was, unless a solid passed the push on."""
        if arrived and not before:
            return
        area = grown(motion.bounds(old), 4)
        reached = {
            actor.root
            for actor in self.scene.actors.values()
            if old.solid and actor.mask & old.layer
            for box in self.laps_of(actor, before.get(actor, actor.box), area)
            if motion.may_reach(old, box)
        }
        require(
            reached, "a shape moves only what it reaches, and nothing else stops it", [a.name for a in before]
        )
        if not any(actor.solid for actor in before):
            strays = [actor.name for actor in before if actor.root not in reached]
            require(not strays, "a shape moves only what it reaches", strays)
        self.tally["moved by shapes"] += len(before)

    def check_sweep(self, old, new, motion, before):
        if old.face:
            return
        area = motion.bounds(old)
        for actor in self.scene.actors.values():
            if actor in before or not old.layer & (actor.mask if old.solid else actor.senses):
                continue
            boxes = self.laps_of(actor, actor.box, area)
            if not any(motion.sweeps_over(old, box) for box in boxes):
                continue
            if old.solid:
                require(
                    self.may_have_come_back(actor, new), "never through a body that it blocks", actor.name
                )
            else:
                actor.due.add(old.place)
                self.tally["passed by triggers"] += 1

    def may_have_come_back(self, actor, shape):
        """Only something that it rests against can have stopped it at just the place where it began."""
        sides = [moved(actor.box, *way) for way in ((1, 0), (-1, 0), (0, 1), (0, -1))]
        blockers = self.scene.blockers(grown(actor.box, 2), actor.mask, actor)
        touching = [any(overlaps(side, thing) for thing in blockers) for side in sides]
        return self.scene.wraps or (any(touching[:2]) and any(touching[2:]))
