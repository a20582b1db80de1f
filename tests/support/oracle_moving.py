"""The referee for stories with attached bodies, crates, shapes that move, and things that go and come back."""

from support.oracle import box_of, units
from support.oracle_queries import require
from support.oracle_shapes import ShapeJudge


class MovingReferee(ShapeJudge):
    def __init__(self, story):
        super().__init__(story)
        self.stage.perform_cue = self.perform_in_tick
        self.away = {}  # each suspended actor, and its state
        self.removed = {}  # terrain that may be put back
        # Let out of a solid in this tick, maybe after their turn: the next tells what they are in.
        self.let_out = set()
        self.stuck_wholes = set()  # their members that began this tick embedded
        self.crushers = set()  # shapes that have stopped short, and whose victims have yet to say so
        self.may_squish = set()  # actors that may have a `squish` waiting for them

    def everyone(self):
        return [*self.scene.actors.values(), *self.away]

    def perform(self, action):
        verb, name, *arguments = action
        result = None
        if verb in ("shift", "turn"):
            result = self.move_shape(*action)
            if result is False:
                self.crushers.add(name)
                self.may_squish.update(self.everyone())
        elif verb == "push":
            result = self.push(self.scene.actors[name], *arguments)
        elif verb == "cue":
            self.stage.perform(*action)
            self.cued = True
        else:
            result = super().perform(action)
        self.check_wholes()
        self.check_suspended()
        return result

    def perform_in_tick(self, action):
        self.look()
        self.tally["from movers"] += 1
        stuck = [actor for actor in self.scene.actors.values() if actor.embedded]
        self.perform(action)
        self.let_out.update(
            it for actor in stuck for it in self.scene.whole(actor) if not actor.body.embedded
        )
        if self.crushers:
            self.crushers = {None}  # a body gets one `squish` a tick, so another may be named

    def check_overlaps(self, actor):
        if actor not in self.let_out:
            super().check_overlaps(actor)

    def move(self, actor, *arguments):
        contacts = super().move(actor, *arguments)
        if not actor.parent and not actor.embedded:
            # A solid may push something that then turns on it.
            if actor not in self.may_squish and not any(each.solid for each in self.scene.whole(actor)):
                squishes = [c for c in contacts if c.kind == "squish" and c.body is actor.body]
                require(not squishes, "no squish from a crate, or from a shape that arrived", squishes)
            self.may_squish.discard(actor)
        if any(contact.kind == "squish" and contact.body is not actor.body for contact in contacts):
            self.may_squish.update(self.everyone())
        return contacts

    def step(self):
        is_calm = not self.cued and not any(a.solid or a.embedded for a in self.scene.actors.values())
        self.stuck_wholes = {
            actor
            for actor in self.scene.actors.values()
            if actor.embedded and self.scene.whole(actor) != [actor]
        }
        contacts = super().step()
        self.stuck_wholes = set()
        require(not self.crushers, "a shape that stops short has squished someone", self.crushers)
        if is_calm and not self.may_squish:
            require(all(c.kind != "squish" for c in contacts), "no squish from a shape that arrived")
        self.may_squish &= self.away.keys()
        self.let_out.clear()
        return contacts

    def note(self, contacts):
        super().note(contacts)
        for actor in self.stuck_wholes:
            # Still embedded in its own turn, and then let out in that of another member.
            if not actor.embedded and any(c.kind == "squish" and c.body is actor.body for c in contacts):
                self.let_out.add(actor)
        for contact in contacts:
            name = self.stage.key(contact.body)
            require(
                all(actor.name != name for actor in self.away), "a suspended body is told nothing", contact
            )
            if contact.kind == "squish" and self.crushers & {None, self.stage.key(contact.target)}:
                self.crushers -= {None, self.stage.key(contact.target)}
                self.tally["stopped short"] += 1

    def push(self, actor, dx, dy):
        start, was_free = actor.box, not any(each.embedded for each in self.scene.actors.values())
        went = self.stage.perform("push", actor.name, dx, dy)
        before = self.look()
        for each in before:
            each.shoved = True
        self.tally.update(("moves", "pushes"))
        if was_free:
            require(not any(each.embedded for each in before), "a crate leaves nobody embedded")
            end = start[0] + units(went[0]), start[1] + units(went[1])
            require(self.scene.offset(end, actor.box) == (0, 0), "a push returns how far it went", went)
        if not (dx and dy):  # else a slope may turn one part of the push along the other
            asked, along = units(dx or dy), units(went[0 if dx else 1])
            require(min(0, asked) <= along <= max(0, asked), "a push goes no further than asked", went)
        return went

    def change(self, verb, name, arguments, result):
        scene, actor = self.scene, self.scene.actors.get(name)
        if verb in ("teleport", "remove", "suspend"):
            self.crushers.clear()  # the victim's contacts may go with it
        if verb in ("attach", "detach"):
            actor.parent = scene.actors[arguments[0]] if arguments else None
            self.keep_offset(actor, actor.box)
            self.tally["attachments"] += 1
        elif verb == "remove" and actor:
            for each in self.everyone():
                each.parent = None if each.parent is actor else each.parent
        elif verb == "remove" and name in scene.terrain:
            self.removed[name] = scene.terrain[name]
        elif verb == "remove_cell":
            self.removed[tuple(arguments)] = scene.terrain[tuple(arguments)]
            self.lose_cell(tuple(arguments))
            scene.put(tuple(arguments), None)
        elif verb in ("put_back", "put_cell_back"):
            self.put_back(name or tuple(arguments))
        elif verb == "suspend":
            self.suspend(actor)
        elif verb == "resume":
            self.resume(next(each for each in self.away if each.name == name))
        elif verb == "teleport" and actor.parent:
            self.keep_offset(actor, box_of(*arguments, 0, 0))
        super().change(verb, name, arguments, result)
        if verb == "resize":  # its feet stay in place, so its top left does not
            for each in self.everyone():
                if actor in (each, each.parent):
                    each.offset = None

    def put_back(self, key):
        if key in self.removed:
            thing = self.removed.pop(key)
            self.scene.put(key, thing)
            self.come_back(thing.place)
            self.tally["put back"] += 1

    def come_back(self, place):
        if place in self.gone:
            self.gone.remove(place)
            for actor in self.everyone():
                actor.entered.discard(place)
        self.doubt(place)

    def suspend(self, actor):
        for member in [each for each in self.scene.actors.values() if each.hangs_from(actor)]:
            del self.scene.actors[member.name]
            self.gone.add(member.name)
            self.away[member] = _state_of(member)

    def resume(self, actor):
        for member in [each for each in self.away if each.hangs_from(actor)]:
            require(_state_of(member)[1:] == self.away.pop(member)[1:], "a suspended body keeps its state")
            self.scene.actors[member.name] = member
            member.caged = None, False  # the cage may have moved meanwhile
            self.come_back(member.name)
            self.tally["resumed"] += 1

    def keep_offset(self, actor, box):
        if actor.parent:
            actor.offset = box[0] - actor.parent.box[0], box[1] - actor.parent.box[1]

    def check_wholes(self):
        for actor in self.everyone():
            if actor.parent:
                (x, y, *_), box = box_of(*actor.parent.body.rect), box_of(*actor.body.rect)
                actor.offset = dx, dy = actor.offset or (box[0] - x, box[1] - y)
                require(
                    self.scene.offset((x + dx, y + dy), box) == (0, 0), "a part keeps its place", actor.name
                )

    def check_suspended(self):
        for actor, state in self.away.items():
            body, now = actor.body, _state_of(actor)
            require(
                body.alive and body not in self.stage.world.bodies, "a suspended body is alive, but absent"
            )
            if actor.root not in self.away:  # it is still a part of something that moves
                state = self.away[actor] = now[0], *state[1:]
            require(now == state, "a suspended body keeps its state", actor.name, now, state)


def _state_of(actor):
    body = actor.body
    return body.rect, body.vx, body.vy, body.mask, body.layer, body.solid, body.up, body.mover
