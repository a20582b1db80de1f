"""Where the things that move are, as far as the search tells that apart: lifts, crates, doors and enemies."""

from __future__ import annotations

import math
from typing import Final, final

from surefoot.api.body import Body
from surefoot.api.shape import Shape
from surefoot.core.geometry.pieces import Source
from surefoot.core.geometry.units import DOWN
from surefoot.core.state.box import exists
from surefoot.game.checking.subjects.subject import Subject
from surefoot.game.checking.telling.heed import Heed
from surefoot.game.checking.telling.measures import Measures
from surefoot.game.checking.telling.mixing import mixed
from surefoot.game.checking.telling.reach import could_jump_to, is_within
from surefoot.game.checking.telling.things import KNOWN_HAZARDS, Kind, Thing, is_part_of, kind_of, way_of
from surefoot.game.checking.telling.trail import BRINK, MOVING, Trail
from surefoot.model import rects

# Times the usual resolution.
NEAR: Final = 12.0  # a little more than a jump
NEAR_ENEMY: Final = 8.0
CLOSE_ENEMY: Final = 2.5
LIFT_STEPS: Final = 2.0  # times the resolution, between the places of a lift that are told apart
HAZARD_STRIDES: Final = 2.0  # between the moments of a hazard's round that a thorough search tells apart
FINEST_STEP: Final = 1.0 / 65536.0  # px
GONE: Final = 1 << 30  # in place of a place


@final
class Surroundings:
    """Call `resume` after a restore, `follow` after a tick, and `read` to fill in the three results."""

    def __init__(self, subject: Subject, measures: Measures) -> None:
        self._subject = subject
        self._measures = measures
        self._space = space = subject.world._space
        self._first_newcomer = space.next_id  # the number of the first body that is added in play
        self._first_new_shape = subject.world._terrain.next_number
        self._kinds: dict[Kind, bool] = {}  # those that matter though not solid, and whether they only hinder
        self._shapes: set[Source] = set()
        self._bodies: dict[Body, Thing] = {}
        self.things: list[Thing] = []
        self._watched: list[Thing] = []
        self._enemy: Thing | None = None  # the nearest, while it is reading
        self._enemy_distance, self._enemy_stood = 0.0, 0
        for box in [*space.boxes, *space.suspended]:
            body: Body = box.source.target
            if exists(box) and not is_part_of(body, subject.body):
                self._add(body, None)
        for shape in subject.world.shapes if space.has_moving_shapes else ():
            if shape._prop.source.track is not None:
                self._add(None, shape)
        self.has_crates: bool = any(thing.is_crate for thing in self.things)
        self.layout = 0  # for what has been put out of its place; 0 if nothing that counts has
        self.phase = 0  # for where the things that count are on their rounds; 0 if none does
        self.is_restless = False  # one of those may be worth waiting for

    def has_enemies(self) -> bool:
        return any(thing.matters and not thing.is_shuttle for thing in self.things)

    def matters(self, body: Body) -> bool:
        return (
            body.solid or body.tag in KNOWN_HAZARDS or (len(self._kinds) > 0 and kind_of(body) in self._kinds)
        )

    def may_move(self, body: Body) -> bool:
        thing = self._bodies.get(body)
        if thing is None or body.vx != 0.0 or body.vy != 0.0 or body.mover is not None:
            return True
        return body.x != thing.start_x or body.y != thing.start_y

    def may_drift(self) -> bool:
        """Two rounds can come back to places that are alike, and still be drifting towards others."""
        return len([thing for thing in self._watched if thing.speed > 0.0 and not thing.is_crate]) > 1

    def only_hinders(self, body: Body) -> bool:
        return not body.solid and self._kinds.get(kind_of(body), body.tag == "hazard")

    def learn(self, body: Body, only_hinders: bool) -> None:
        """That bodies like this one matter."""
        self._kinds[kind_of(body)] = only_hinders
        for thing in self.things:
            if thing.body is not None and self.matters(thing.body) and not thing.body.solid:
                thing.matters = True
                self._watch(thing)

    def resume(self) -> None:
        for thing in self._watched:
            thing.look()

    def follow(self, trail: Trail) -> None:
        if self._space.restless:
            self._find_shapes()
        for thing in self._watched:
            stopped = trail.stopped.get(thing.number, GONE)
            if thing.follow(self._measures.rate):
                if stopped != MOVING:
                    thing.learn_pause(trail.tick - stopped, self._measures)
                    trail.stopped = {**trail.stopped, thing.number: MOVING}
            elif stopped == MOVING:
                trail.stopped = {**trail.stopped, thing.number: trail.tick}

    def read(self, trail: Trail, heed: Heed) -> None:
        self.layout = self.phase = 0
        self.is_restless = False
        for thing in self.things:
            if thing.is_watched or thing.is_solid():
                self._read_thing(thing, trail, heed)
        enemy, self._enemy = self._enemy, None
        if enemy is not None:
            self._read_round(enemy, trail, heed, self._enemy_stood)
        if self._space.next_id != self._first_newcomer:
            self._read_newcomers(trail, heed)
        if self.layout != 0:
            heed.has_changed = True
        if self.phase != 0:
            self.is_restless = True

    def _add(self, body: Body | None, shape: Shape | None) -> Thing:
        thing = Thing(len(self.things), body, shape, self._measures)
        self.things.append(thing)
        if shape is not None:
            self._shapes.add(shape._prop.source)
        if body is not None:
            self._bodies[body] = thing
            if thing.is_shuttle and not self._subject.is_own:
                thing.matters = not body.solid  # a level's own are all there for the rules
        if thing.was_solid or thing.matters:
            self._watch(thing)
        return thing

    def _watch(self, thing: Thing) -> None:
        if not thing.is_watched:
            thing.is_watched = True
            thing.look()
            self._watched.append(thing)

    def _find_shapes(self) -> None:
        """Those that are moving for the first time."""
        for source in self._space.restless:
            shape: Shape = source.target
            if source not in self._shapes and shape._prop.number < self._first_new_shape:
                thing = self._add(None, shape)
                thing.start_x, thing.start_y, _, _ = rects.bounds(shape._points)
                thing.start_turn = 0.0

    def _read_thing(self, thing: Thing, trail: Trail, heed: Heed) -> None:
        is_solid = thing.is_alive() and thing.is_solid()
        if is_solid != thing.was_solid:
            self.layout = mixed(self.layout, thing.number, GONE, 0, 0)
            self._watch(thing)
        if not (is_solid or (thing.matters and thing.is_alive())):
            return
        stopped = trail.stopped.get(thing.number, GONE)
        stood = 0 if stopped == MOVING else GONE if stopped == GONE else trail.tick - stopped + 1
        if not (is_solid or thing.is_shuttle):
            if stood != GONE and self._is_near(thing, NEAR_ENEMY):
                self._read_enemy(thing, trail, heed, min(stood, thing.pause))
        elif thing.is_crate or stood > thing.pause:
            self._read_place(thing, heed, stood == 0)
        elif self._counts(thing, trail, heed):
            self._read_round(thing, trail, heed, stood)

    def _read_enemy(self, thing: Thing, trail: Trail, heed: Heed, stood: int) -> None:
        """Each would multiply the moments, so a quick search times only the nearest, and that from the ground."""
        if heed.is_thorough:
            self._read_round(thing, trail, heed, stood)
        elif trail.doing <= BRINK or self._is_near(thing, CLOSE_ENEMY):
            body = self._subject.body
            distance = abs(thing.x - body.x) + abs(thing.y - body.y)
            heed.overlooked = heed.overlooked or self._enemy is not None
            if self._enemy is None or distance < self._enemy_distance:
                self._enemy, self._enemy_distance, self._enemy_stood = thing, distance, stood

    def _read_place(self, thing: Thing, heed: Heed, is_moving: bool) -> None:
        """To the nearest step: crates start on the grid, and a nudge must not make a new layout."""
        step = self._measures.resolution
        x, y = (
            math.floor((thing.x - thing.start_x) / step + 0.5),
            math.floor((thing.y - thing.start_y) / step + 0.5),
        )
        turn = math.floor((thing.turn - thing.start_turn) / step + 0.5)
        is_rising = is_moving and thing.is_rising()
        if x == 0 and y == 0 and turn == 0 and not is_moving:
            return
        if not (heed.everywhere or self._is_near(thing, NEAR)):
            heed.overlooked = True
            return
        self.is_restless = self.is_restless or is_moving
        if x != 0 or y != 0 or turn != 0 or is_rising:
            self.layout = mixed(self.layout, thing.number, x, y, 2 * turn + (1 if is_rising else 0))

    def _counts(self, thing: Thing, trail: Trail, heed: Heed) -> bool:
        # A lift can bring a crate from afar, and a zone can draw a jump out to any length.
        reaches_far = self.has_crates or heed.has_met_zone
        if heed.is_thorough and (reaches_far or (not thing.is_solid() and thing.number in heed.met)):
            return True
        if not self._could_meet(thing, trail):
            heed.overlooked = heed.overlooked or (reaches_far and thing.is_solid())
            return False
        if not thing.is_solid():
            heed.met.add(thing.number)
            heed.has_met_hazard = True
        return True

    def _could_meet(self, thing: Thing, trail: Trail) -> bool:
        subject, measures = self._subject, self._measures
        body = subject.body
        if body._box.down == DOWN and not self._space.wraps:
            if could_jump_to(body, trail, thing, measures):
                return True
            if subject.is_plain:
                return False
        width, height = thing.right - thing.left, thing.bottom - thing.top
        return is_within(body, thing.left, thing.top, width, height, NEAR * measures.usual)

    def _read_round(self, thing: Thing, trail: Trail, heed: Heed, stood: int) -> None:
        measures = self._measures
        step = LIFT_STEPS * measures.resolution
        # However slow a hazard is, the gap that it leaves may be brief.
        if heed.is_thorough and not thing.is_solid():
            step = min(measures.resolution, thing.speed * HAZARD_STRIDES * measures.stride / measures.rate)
        # Timing is chosen before the jump, so in the air a coarser step will do.
        step = max(step if trail.doing <= BRINK else 2.0 * step, FINEST_STEP)
        waited = int(stood * thing.speed / measures.rate / step)
        motion = 27 * (math.floor(thing.turn / step) + (waited << 16)) + thing.heading
        self.phase = mixed(
            self.phase, thing.number, math.floor(thing.x / step), math.floor(thing.y / step), motion
        )

    def _read_newcomers(self, trail: Trail, heed: Heed) -> None:
        """Each branch of the search makes its own, so nothing is remembered of them."""
        player, measures, boxes = self._subject.body, self._measures, self._space.boxes
        for place in range(len(boxes) - 1, -1, -1):
            box = boxes[place]
            body: Body = box.source.target
            if box.number < self._first_newcomer:
                return
            if not box.alive or is_part_of(body, player) or not self.matters(body):
                continue
            x, y, width, height = body.rect
            heading = way_of(body.vx) + 3 * way_of(body.vy)
            stays = body.solid and heading == 0
            if not is_within(
                player, x, y, width, height, (NEAR if body.solid else NEAR_ENEMY) * measures.usual
            ):
                heed.overlooked = heed.overlooked or stays
                if not (stays and heed.everywhere):
                    continue
            step = measures.resolution * (
                1.0 if stays else LIFT_STEPS if trail.doing <= BRINK else 2.0 * LIFT_STEPS
            )
            if stays:
                self.layout = mixed(self.layout, GONE, math.floor(x / step), math.floor(y / step), 0)
            else:
                self.phase = mixed(self.phase, GONE, math.floor(x / step), math.floor(y / step), heading)

    def _is_near(self, thing: Thing, reach: float) -> bool:
        return is_within(
            self._subject.body, thing.x, thing.y, thing.width, thing.height, reach * self._measures.usual
        )
