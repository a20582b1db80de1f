"""Perform a story on a real world, and check every promise after every action."""

from support import oracle_queries
from support.oracle import (
    UNIT,
    Thing,
    box_of,
    encloses,
    grown,
    moved,
    overlaps,
    swept,
    units,
    way_out,
)
from support.oracle_moves import (
    tick_displacement,
    tick_speed,
)
from support.oracle_paths import PathJudge
from support.oracle_queries import BrokenPromise, require
from support.oracle_scene import Actor, in_units, thing_of
from support.oracle_zones import STILL_AIR, zone_at
from support.worlds import DIRECTIONS


class Referee(PathJudge):
    def __init__(self, story):
        super().__init__(story)
        self.cage = None
        self.cued = False  # a mover is going to act in the next tick
        self.nearby = {}  # what is next to each body, until something moves
        self.has_conveyors = any(tile.conveyor for tile in (story.cells or {}).values())

    def perform(self, action):
        verb, name, *arguments = action
        if verb == "move":
            return self.move(self.scene.actors[name], *arguments)
        if verb == "step":
            return self.step()
        if verb in ("query", "boxcast", "raycast"):
            check = getattr(oracle_queries, f"check_{verb}")
            check(self.scene, self.stage, self.stage.perform(*action), *arguments)
            self.tally["queries"] += 1
        elif verb == "speed":
            self.stage.perform(*action)
        else:
            self.change(verb, name, arguments, self.stage.perform(*action))
        return None

    def change(self, verb, name, arguments, result):
        scene, actor = self.scene, self.scene.actors.get(name)
        self.has_conveyors |= any(getattr(argument, "conveyor", 0) for argument in arguments)
        if verb == "add":
            actor = scene.actors[name] = Actor(name, self.stage.named[name])
        elif verb == "shape":
            scene.put(name, thing_of(name, *arguments, rank=2 + len(self.stage.named)))
        elif verb == "cage" and all(side in scene.terrain for side in arguments[2]):
            self.cage = Thing(name, scene.terrain[name].points), False
            if arguments[1]:
                self.cage = Thing(None, in_units(arguments[0])), True
        elif verb == "set_tile":
            self.lose_cell(tuple(arguments[:2]))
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
            for each in scene.actors.values():
                each.dropping = each.dropping and not each.hangs_from(actor)
        for each in scene.actors.values():
            each.read_settings()
        for each in scene.actors.values():
            each.others = [other for other in scene.actors.values() if each.meets(other)]
            self.check_place(each)
        if verb in ("add", "teleport") and not actor.solid and scene.whole(actor) == [actor]:
            self.check_ejection(actor, box_of(*arguments[:2], *actor.rect[2:]))

    def lose_cell(self, key):
        thing = self.scene.terrain.get(key)
        if thing is not None:
            self.gone.add(key)
            if thing.zone:
                self.doubt(thing.place)

    def doubt(self, place):
        for actor in self.everyone():
            actor.unsure.add(place)
            actor.due.discard(place)

    def everyone(self):
        return self.scene.actors.values()

    def check_place(self, actor):
        near = self.nearby[actor] = self.scene.near(actor.box, actor)
        if actor.parent and not actor.solid:
            require(not actor.embedded, "a part that is not solid is blocked by nothing", actor.name)
            return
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
        """How many laps' copies of the cage its centre is in."""
        return sum(encloses(copy, box) for copy in self.scene.on_laps(self.cage[:1], box))

    def move(self, actor, dx, dy, slide, snap):
        body, start = actor.body, actor.box
        was_free = not any(each.embedded for each in self.scene.actors.values())
        whole = self.scene.whole(actor)
        blocks = any(member.solid for member in whole)
        forecast = body.forecast(dx, dy, slide=slide, snap=snap)
        for each in self.scene.actors.values() if blocks else whole:
            require(each.body.rect == each.rect, "forecast changes nothing", each.name)
        contacts = body.move(dx, dy, slide=slide, snap=snap)
        known = actor.entered | actor.unsure
        before = self.look()
        for each in before.keys() - set(whole):
            each.shoved = True
        self.tally["moves"] += 1
        self.note(contacts)
        if actor.parent:
            require(not contacts and actor.box == start, "a part has no motion of its own", actor.name)
            return contacts
        if actor.embedded:
            require(any(contact.kind == "squish" for contact in contacts), "embedded bodies are squished")
            return contacts
        self.check_overlaps(actor)
        if not was_free:
            return contacts
        require(forecast == actor.rect[:2], "forecast equals move", forecast, actor.rect)
        require(blocks or before.keys() <= set(whole), "only solids move others")
        self.tally["moves of wholes"] += len(whole) > 1
        if actor.dropping:
            return contacts
        dx, dy = units(dx), units(dy)
        if blocks:
            self.check_solid_move(whole, start, dx, dy, contacts, before)
        else:
            parts = [member for member in whole if member is not actor]
            self.check_path(actor, start, dx, dy, slide, snap, contacts, known, parts)
        return contacts

    def foretell(self, actor):
        """Where a tick takes a body that nothing else moves; and its speed then, if it is adrift in a zone."""
        zone = zone_at(self.scene, actor.box)
        if zone is None or actor.parent or actor.shoved:
            return None, None
        dx, dy = tick_displacement(actor, zone)
        speed = None
        if zone is not STILL_AIR:
            self.tally["ticks in zones"] += 1
            if not self.scene.blockers(grown(swept(actor.box, units(dx), units(dy)), 2), actor.mask, actor):
                speed = tick_speed(actor, zone)
        return actor.body.forecast(dx, dy), speed

    def step(self):
        actors = self.scene.actors.values()
        simple = not (self.has_conveyors or self.cued or any(a.solid or a.embedded for a in actors))
        foretold = {actor: self.foretell(actor) for actor in actors if simple}
        contacts = self.stage.world.step()
        self.look()
        was_cued, self.cued = self.cued, False
        for actor, (place, speed) in foretold.items():
            require(place in (None, actor.rect[:2]), "a tick goes where a move would", actor.name, place)
            require(
                speed in (None, (actor.body.vx, actor.body.vy)), "a zone sets the speed", actor.name, speed
            )
        self.note(contacts)
        for actor in self.scene.actors.values():
            self.tally["moves"] += 1
            actor.shoved &= was_cued  # that may have come after its turn
            if actor.embedded:
                squished = any(c.kind == "squish" and c.body is actor.body for c in contacts)
                require(squished, "embedded bodies are squished", actor.name)
            self.check_overlaps(actor)
        return contacts

    def note(self, contacts):
        for contact in contacts:
            kind = contact.kind
            if kind == "enter" or kind == "exit":
                actor, key = (
                    self.scene.actors.get(self.stage.key(contact.body)),
                    self.stage.place(contact.target),
                )
                if actor and key not in self.gone:
                    alternates = (key in actor.entered) == (kind == "exit")
                    require(alternates or key in actor.unsure, "enter and exit alternate", contact)
                    (actor.entered.add if kind == "enter" else actor.entered.discard)(key)
                    actor.due.discard(key)
            elif kind == "squish":
                require(not getattr(contact.target, "one_way", False), "a one-way never crushes", contact)
            self.tally[kind] += 1

    def check_overlaps(self, actor):
        if actor.senses:
            box, scene = actor.box, self.scene
            near = self.nearby[actor] if actor in self.nearby else scene.near(box, actor)
            expected = {
                t.place for t in near if t.layer & actor.senses and scene.is_sensed(t) and overlaps(box, t)
            }
            if actor.due or actor.unsure:
                missed = actor.due - actor.entered - actor.unsure - self.gone
                require(not missed, "never past unnoticed", actor.name, missed)
                actor.entered -= actor.unsure - expected
                actor.due, actor.unsure = set(), set()
            wrong = (expected ^ actor.entered) - self.gone
            require(not wrong, "has entered just what it overlaps", actor.name, wrong, expected)


def _is_within(box, convex):
    return all(edge.heights(box)[1] <= 0 for edge in convex.edges)
