"""A second world, in which stand-ins try things out. It shares the real one's grid, and copies what stands still."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from surefoot.api.shuttle import Shuttle
from surefoot.api.world import World
from surefoot.core.editing import absence
from surefoot.core.editing.terrain import Place, Prop, Terrain, live_shapes, stacked_at, watch
from surefoot.core.geometry.pieces import Source
from surefoot.core.geometry.units import to_px
from surefoot.core.state.box import Box, root_of
from surefoot.core.state.space import Space
from surefoot.movers.chasing.piloting.harm import HAZARD
from surefoot.movers.chasing.staging.scenery import (
    Area,
    Scenery,
    likeness_of_box,
    likeness_of_prop,
    scenery_for_box,
    scenery_for_prop,
)
from surefoot.movers.platformer import Platformer

LADDER: Final = "ladder"
MOST_CHANGES: Final = 512  # that are listed; a map that has missed more is made again


@final
class Stage:
    def __init__(self, real: World) -> None:
        self._real = real
        self._changes = watch(real._terrain)
        self._revision: i64 = -1
        self._looked_in: i64 = -1  # `Space.ticks_begun`
        self._stacks: dict[Place, tuple[Source, ...]] = {}  # as last seen, of places that have changed
        self._strays: dict[Place, list[Prop]] = {}
        self._props: dict[Prop, Scenery] = {}
        self._posed: dict[Prop, None] = {}  # shapes that had ever been moved, when last seen
        self._boxes: dict[Box, Scenery] = {}
        self._actor: Box | None = None
        self.world = _empty_copy(real)
        self.space: Space = self.world._space
        self.routers: list[Any] = []  # one for each map
        # Where it has changed: the last of `edition` changes in all.
        self.changed: list[Area] = []
        self.edition: i64 = 0
        # What moves now, and so is no part of it.
        self.moving_boxes: list[Box] = []
        self.moving_props: list[Prop] = []
        self.lifts: list[Box] = []
        for prop in live_shapes(real._terrain):
            self._copy_prop(prop)
        for place in real._terrain.strays:
            self._copy_strays(place)

    def catch_up(self) -> None:
        """Bodies are looked at once in a tick, so every chaser in it sees the same."""
        real, space = self._real._space, self.space
        if real.revision != self._revision:
            self._revision = real.revision
            self._follow_terrain()
        if real.ticks_begun != self._looked_in or not real.stepping:
            self._looked_in = real.ticks_begun
            self._follow_bodies()
            if real.has_moving_shapes:
                self._follow_poses()
        space.gravity, space.has_slopes, space.has_zones = real.gravity, real.has_slopes, real.has_zones
        space.has_conveyors, space.has_springs = real.has_conveyors, real.has_springs

    def cast(self, actor: Box) -> None:
        """Only one stand-in is on it at a time."""
        last = self._actor
        if last is not actor:
            if last is not None:
                absence.suspend(self.space, last)
            if actor.suspended:
                absence.resume(self.space, actor)
            self._actor = actor

    def dismiss(self, actor: Box) -> None:
        self.world.remove(actor.source.target)
        if actor is self._actor:
            self._actor = None

    def _note(self, areas: list[Area]) -> None:
        self.changed += areas
        self.edition += len(areas)
        if len(self.changed) > 2 * MOST_CHANGES:
            del self.changed[:-MOST_CHANGES]

    def _follow_terrain(self) -> None:
        terrain, changes = self._real._terrain, self._changes
        for place in changes.places:
            for shift in terrain.shifts:
                self._follow_stack((place[0] + shift[0], place[1] + shift[1]))
            self._copy_strays(place)
        for prop in changes.shapes:
            self._copy_prop(prop)
        changes.places.clear()
        changes.shapes.clear()

    def _follow_stack(self, place: Place) -> None:
        terrain, grid = self._real._terrain, self.space.grid
        now, first_code = stacked_at(terrain, place[0], place[1]), terrain.first_codes.get(place)
        before = self._stacks.get(place, now if first_code is None else grid.stacks[first_code].sources)
        self._stacks[place] = now
        if [it for it in before if _matters(it)] != [it for it in now if _matters(it)]:
            width, height = to_px(grid.x.cell), to_px(grid.y.cell)
            x, y = float(place[0]) * width, float(place[1]) * height
            self._note([(x, y, x + width, y + height)])

    def _copy_strays(self, place: Place) -> None:
        before, now = self._strays.pop(place, []), self._real._terrain.strays.get(place, [])
        for prop in before + now:
            self._copy_prop(prop)
        if now:
            self._strays[place] = now.copy()

    def _copy_prop(self, prop: Prop) -> None:
        is_wanted = prop.alive and _matters(prop.source) and not _is_moving(prop)
        copy = self._props.get(prop)
        if copy is not None and not (is_wanted and copy.likeness == likeness_of_prop(prop)):
            self._take_out(self._props.pop(prop))
        if is_wanted and prop not in self._props:
            self._props[prop] = self._put_in(scenery_for_prop(prop))
        if prop.source.track is not None:
            self._posed[prop] = None

    def _follow_poses(self) -> None:
        props: list[Prop] = [shape._prop for shape in self._real._terrain.moved]
        before, self._posed = self._posed, {}
        for prop in props + list(before):
            self._copy_prop(prop)
        moving = {it.number: it for it in props if it.alive and _is_moving(it) and _matters(it.source)}
        self.moving_props = [moving[number] for number in sorted(moving)]

    def _follow_bodies(self) -> None:
        before = self._boxes
        self._boxes, self.moving_boxes, self.lifts = {}, [], []
        for box in self._real._space.boxes:
            if box.alive and (box.solid or box.tag == HAZARD or box.tag == LADDER):
                self._follow_body(box, before)
        for copy in before.values():
            self._take_out(copy)

    def _follow_body(self, box: Box, before: dict[Box, Scenery]) -> None:
        if is_left_off(box):
            return
        root = root_of(box)
        mover = root.mover
        is_running = isinstance(mover, Shuttle) and mover.speed > 0.0 and len(mover._points) > 1
        if is_running or root.vx != 0.0 or root.vy != 0.0 or _has_just_moved(root):
            if box.tag != LADDER or box.solid:
                self.moving_boxes.append(box)
            if is_running and box is root and box.solid and box.tag != HAZARD:
                self.lifts.append(box)
            return
        copy = before.get(box)
        if copy is not None and copy.likeness == likeness_of_box(box):
            self._boxes[box] = before.pop(box)
        else:
            self._boxes[box] = self._put_in(scenery_for_box(box, box.x, box.y))

    def _put_in(self, copy: Scenery) -> Scenery:
        copy.put_in(self.space)
        self._note(copy.areas())
        return copy

    def _take_out(self, copy: Scenery) -> None:
        copy.take_out(self.space)
        self._note(copy.areas())


def stage_of(world: World) -> Stage:
    stage = world._space.stage
    if isinstance(stage, Stage):
        return stage
    world._space.stage = made = Stage(world)
    return made


def is_left_off(box: Box) -> bool:
    """No stage has a copy of a `Platformer`, or of its parts: it is a chaser, or one that it may be after."""
    return isinstance(root_of(box).mover, Platformer)


def _empty_copy(real: World) -> World:
    world, space = World(), real._space
    world._level, world._edges = real._level, real._edges
    world._space = Space(space.grid, space.has_level, space.tick_rate, space.maker)
    world._terrain = Terrain(world._space)
    return world


def _matters(source: Source) -> bool:
    """A coin that is taken changes no map."""
    tile = source.tile
    return tile.solid or tile.tag == HAZARD or tile.tag == LADDER or source.zone is not None


def _is_moving(prop: Prop) -> bool:
    track = prop.source.track
    return track is not None and (track.now is not track.last or track.last is not track.before_last)


def _has_just_moved(box: Box) -> bool:
    return box.moved_x | box.moved_y | box.last_moved_x | box.last_moved_y != 0
