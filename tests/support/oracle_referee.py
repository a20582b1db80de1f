"""Perform a story on a real world, and check every promise after every action."""

import math
import random
from collections import Counter

from support import oracle_queries
from support.oracle import (
    UNIT,
    Thing,
    box_of,
    crosses,
    encloses,
    grown,
    moved,
    overlaps,
    stops,
    swept,
    units,
    way_out,
)
from support.oracle_moves import (
    FARTHEST,
    could_walk_on,
    forced_path,
    heading,
    is_floor,
    is_wide_open,
    support,
    tick_displacement,
)
from support.oracle_queries import BrokenPromise, require
from support.oracle_scene import Actor, Scene, thing_of
from support.worlds import DIRECTIONS, Stage, shrink
from support.worlds_random import Author


class Referee:
    def __init__(self, story):
        self.stage, self.scene = Stage(story), Scene(story)
        self.cage = None
        self.nearby = {}  # what is next to each body, until something moves
        self.has_conveyors = any(tile.conveyor for tile in (story.cells or {}).values())
        self.gone = set()  # what has been removed or replaced gives no `exit`, so it is not followed
        self.tally = Counter()

    def perform(self, action):
        verb, name, *arguments = action
        if verb == "move":
            self.move(self.scene.actors[name], *arguments)
        elif verb == "step":
            self.step()
        elif verb in ("query", "boxcast", "raycast"):
            check = getattr(oracle_queries, f"check_{verb}")
            check(self.scene, self.stage, self.stage.perform(*action), *arguments)
            self.tally["queries"] += 1
        elif verb == "speed":
            self.stage.perform(*action)
        else:
            self.change(verb, name, arguments, self.stage.perform(*action))

    def change(self, verb, name, arguments, result):
        scene, actor = self.scene, self.scene.actors.get(name)
        self.has_conveyors |= any(getattr(argument, "conveyor", 0) for argument in arguments)
        if verb == "add":
            actor = scene.actors[name] = Actor(name, self.stage.named[name])
        elif verb == "shape":
            scene.put(name, thing_of(name, *arguments))
        elif verb == "cage" and all(side in scene.terrain for side in arguments[2]):
            points = [(units(x), units(y)) for x, y in arguments[0]]
            self.cage = Thing(name, points), arguments[1]
        elif verb == "set_tile":
            self.gone.update({tuple(arguments[:2])} & scene.terrain.keys())
            scene.set_tile(*arguments)
        elif verb == "remove":
            scene.actors.pop(name, None)
            scene.put(name, None)
            self.gone.add(name)
        elif verb == "drop":
            actor.dropping = actor.dropping or result
        elif verb == "resize" and not result:
            require(actor.body.rect == actor.rect, "a refused resize changes nothing")
        elif verb == "teleport":
            actor.dropping = False
        for each in scene.actors.values():
            each.read_settings()
        for each in scene.actors.values():
            each.others = [other for other in scene.actors.values() if each.meets(other)]
            self.check_place(each)
        if verb in ("add", "teleport") and not actor.solid:
            self.check_ejection(actor, box_of(*arguments[:2], *actor.rect[2:]))

    def check_place(self, actor):
        near = self.nearby[actor] = self.scene.near(actor.box, actor)
        inside = self.scene.solids_over(actor.box, actor.mask, actor, near)
        if inside and not actor.embedded:
            raise BrokenPromise("never inside", actor.name, actor.rect, [thing.key for thing in inside])

    def check_ejection(self, actor, box):
        scene, ways = self.scene, [(0, 0)]
        if scene.solids_over(box, actor.mask, actor):
            limits = [box[2 + axis] - box[axis] + scene.tile_size[axis] * UNIT for axis in (0, 1)]
            solids = [t for t in scene.blockers(grown(box, max(limits)), actor.mask, actor) if t.face is None]
            outs = {way: way_out(box, way, limits[way[0] == 0], solids) for way in DIRECTIONS}
            least = min([out for out in outs.values() if out], default=0)
            ways = [(x * least, y * least) for (x, y), out in outs.items() if out == least]
            self.tally["ejections"] += 1
        require(actor.embedded == (not ways), "embedded only with no way out", actor.name, ways)
        missed = [scene.offset(moved(box, *way), actor.box) for way in ways or [(0, 0)]]
        require((0, 0) in missed, "ejected the shortest way", actor.name, actor.rect, ways)

    def look(self):
        """Catch up with the bodies that have moved, and return where those were."""
        actors = self.scene.actors.values()
        unsettled = any(actor.embedded and actor.solid for actor in actors)
        before = {}
        for actor in actors:
            if actor.body.rect != actor.rect or actor.embedded:
                before[actor], jumped = actor.box, actor.embedded or unsettled
                actor.read_place()
                if self.cage and actor.mask and not jumped:
                    self.check_cage(actor, before[actor])
        if before:
            self.nearby.clear()
        for actor in actors if any(actor.solid for actor in before) else before:
            self.check_place(actor)
        return before

    def check_cage(self, actor, before):
        cage, one_way = self.cage
        was_in = actor.caged[1] if actor.caged[0] == before else self.is_caged(before)
        is_in = self.is_caged(actor.box)
        actor.caged = actor.box, is_in
        if not one_way:
            require(was_in == is_in, "never through a line", actor.name, actor.rect)
        elif was_in and not actor.dropping and _is_within(before, cage):
            require(_is_within(actor.box, cage), "never through a one-way", actor.name, actor.rect)

    def is_caged(self, box):
        width, height = self.scene.periods
        x, y = (box[0] + box[2]) // 2, (box[1] + box[3]) // 2
        return encloses(
            self.cage[0], moved(box, x % width - x if width else 0, y % height - y if height else 0)
        )

    def move(self, actor, dx, dy, slide, snap):
        body, start = actor.body, actor.box
        was_free = not any(each.embedded for each in self.scene.actors.values())
        forecast = body.forecast(dx, dy, slide=slide, snap=snap)
        for each in self.scene.actors.values() if actor.solid else (actor,):
            require(each.body.rect == each.rect, "forecast changes nothing", each.name)
        contacts = body.move(dx, dy, slide=slide, snap=snap)
        known = set(actor.entered)
        before = self.look()
        self.tally["moves"] += 1
        self.note(contacts)
        if actor.embedded:
            require(any(contact.kind == "squish" for contact in contacts), "embedded bodies are squished")
            return
        self.check_overlaps(actor)
        if not was_free:
            return
        require(forecast == actor.rect[:2], "forecast equals move", forecast, actor.rect)
        require(actor.solid or not before.keys() - {actor}, "only solids move others")
        if actor.dropping:
            return
        dx, dy = units(dx), units(dy)
        if actor.solid:
            self.check_solid_move(actor, start, dx, dy, contacts, before)
        else:
            self.check_path(actor, start, dx, dy, slide, snap, contacts, known)

    def check_path(self, actor, start, dx, dy, slide, snap, contacts, known):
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
                thing.key for thing in sensed if _is_sensed(thing, scene) and crosses(box, *part, thing)
            )
            box = moved(box, *part)
        require(
            scene.offset(box, actor.box) == (0, 0), "stops exactly flush", actor.rect, [v / UNIT for v in box]
        )
        require(hits or box == moved(start, dx, dy), "what blocks is reported")
        if crossed:
            entered = {self.stage.key(contact.target) for contact in contacts if contact.kind == "enter"}
            require(crossed - self.gone <= entered | known, "never past unnoticed", crossed, entered)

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

    def check_solid_move(self, actor, start, dx, dy, contacts, before):
        scene = self.scene
        if scene.wraps or actor.mask or (dx and dy):
            return
        went = scene.offset(start, actor.box)
        if went != (dx, dy) and max(map(abs, actor.box)) < 2**39:
            require(
                actor.face or any(c.kind == "squish" for c in contacts), "a lift stops only to squish", went
            )
        if went == (0, 0) or actor.face:
            return
        for other in scene.actors.values():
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

    def step(self):
        actors = self.scene.actors.values()
        simple = not self.has_conveyors and not any(actor.solid or actor.embedded for actor in actors)
        forecasts = {actor: actor.body.forecast(*tick_displacement(actor)) for actor in actors if simple}
        contacts = self.stage.world.step()
        self.look()
        for actor, forecast in forecasts.items():
            require(forecast == actor.rect[:2], "a tick goes where a move would", actor.name, forecast)
        self.note(contacts)
        for actor in self.scene.actors.values():
            self.tally["moves"] += 1
            if actor.embedded:
                squished = any(c.kind == "squish" and c.body is actor.body for c in contacts)
                require(squished, "embedded bodies are squished", actor.name)
            self.check_overlaps(actor)

    def note(self, contacts):
        for contact in contacts:
            kind = contact.kind
            if kind == "enter" or kind == "exit":
                actor, key = (
                    self.scene.actors.get(self.stage.key(contact.body)),
                    self.stage.key(contact.target),
                )
                if actor and key not in self.gone:
                    require((key in actor.entered) == (kind == "exit"), "enter and exit alternate", contact)
                    actor.entered ^= {key}
            elif kind == "squish":
                require(not getattr(contact.target, "one_way", False), "a one-way never crushes", contact)
            self.tally[kind] += 1

    def check_overlaps(self, actor):
        if actor.senses:
            box, scene = actor.box, self.scene
            near = self.nearby[actor] if actor in self.nearby else scene.near(box, actor)
            expected = {
                t.key for t in near if t.layer & actor.senses and _is_sensed(t, scene) and overlaps(box, t)
            }
            wrong = (expected ^ actor.entered) - self.gone
            require(not wrong, "has entered just what it overlaps", actor.name, wrong, expected)


def _is_sensed(thing, scene):
    return not thing.solid or thing.key in scene.actors


def _is_within(box, convex):
    return all(edge.heights(box)[1] <= 0 for edge in convex.edges)


def first_fault(story):
    referee = Referee(story)
    try:
        for action in story.actions:
            referee.perform(action)
    except Exception as fault:
        return fault
    return None


def explain(story, fault, find_fault=first_fault):
    """The fault, and the shortest program found that has one like it."""

    def kind(error):
        return error.args[0] if isinstance(error, BrokenPromise) else type(error)

    story = shrink(story, lambda smaller: kind(find_fault(smaller)) == kind(fault))
    return f"{find_fault(story)!r}, at the end of:\n\n{story.script()}\n"


def play(seed, length):
    """Write and check one random story. Returns a count of each thing that was checked."""
    author = Author(random.Random(seed))
    story, referee = author.story, Referee(author.story)
    try:
        for action in author.actions(referee.stage, length):
            story.actions.append(action)
            referee.perform(action)
    except Exception as fault:
        raise AssertionError(f"story {seed!r}: {explain(story, fault)}") from fault
    return referee.tally
