"""Perform a story on a real world, and check every promise after every action."""

import random

from support import oracle_queries
from support.oracle import (
    UNIT,
    Thing,
    box_of,
    encloses,
    grown,
    moved,
    overlaps,
    units,
    way_out,
)
from support.oracle_moves import (
    tick_displacement,
)
from support.oracle_paths import PathJudge
from support.oracle_queries import BrokenPromise, require
from support.oracle_scene import Actor, thing_of
from support.worlds import DIRECTIONS, shrink
from support.worlds_random import Author


class Referee(PathJudge):
    def __init__(self, story):
        super().__init__(story)
        self.cage = None
        self.nearby = {}  # what is next to each body, until something moves
        self.has_conveyors = any(tile.conveyor for tile in (story.cells or {}).values())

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
            # An embedded solid that gets free may land on a body that then has no way out.
            if actor.body.rect != actor.rect or actor.embedded or (unsettled and actor.body.embedded):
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
                t.key for t in near if t.layer & actor.senses and scene.is_sensed(t) and overlaps(box, t)
            }
            wrong = (expected ^ actor.entered) - self.gone
            require(not wrong, "has entered just what it overlaps", actor.name, wrong, expected)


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
