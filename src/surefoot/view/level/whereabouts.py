"""Keeps a view's objects and shapes up with its world: which there are, and where."""

import math

from surefoot.api.shape import Shape
from surefoot.api.world import World
from surefoot.core.editing.terrain import Changes
from surefoot.model import rects
from surefoot.model.cells import Outline
from surefoot.model.constants import Rect
from surefoot.model.level import LevelObject
from surefoot.model.roles import role_of
from surefoot.view.level.context import Kit
from surefoot.view.level.layer_view import LayerView
from surefoot.view.level.look import Look
from surefoot.view.level.looks import Looks
from surefoot.view.level.motion import Motion, bodies_near, motion_of, shapes_near
from surefoot.view.level.pieces import free_piece

Motions = dict[int, dict[object, Motion]]  # by the depth of a layer, and then by the key of a look

IN_FRONT = -1  # the depth of the shapes that are added in play


class Whereabouts:
    """What has never moved stands in its layer's index. What has is found through the world's."""

    def __init__(self, world: World, changes: Changes, kit: Kit, layers: list[LayerView]) -> None:
        self._world, self._changes, self._kit = world, changes, kit
        self.added = Looks()  # by shape
        self._looks = {IN_FRONT: self.added} | {depth: view.objects for depth, view in enumerate(layers)}
        self._depths: dict[object, int] = {
            thing: depth for depth, view in enumerate(layers) for thing in view.objects.looks
        }
        self._shapes: dict[object, Shape] = {}  # those that are in the world and have a look, by its key
        self._roaming: set[Shape] = set()  # of those, the ones that have been seen to move
        self._intangible: set[Shape] = set()  # and the ones that the world has no index of
        self._shape_spill = 0.0  # px that any look reaches past its shape
        for prop in world._terrain.level_shapes:
            self._follow(prop.source.target)
        self._body_spill = max(  # px that any look reaches past its body's top left; None if no body has one
            (
                math.hypot(*(rects.bounds_of([thing.rect, look.bounds]) or thing.rect)[2:])
                for view in layers
                for thing, look in view.objects.looks.items()
                if isinstance(thing, LevelObject) and thing._is_body
            ),
            default=None,
        )

    def catch_up(self, views: list[Rect], depths: set[int]) -> Motions:
        """The motions of what may be in view and is not standing. `depths` are of the layers in view."""
        for prop in self._changes.shapes:
            self._follow(prop.source.target)
        self._changes.shapes.clear()
        motions: Motions = {}
        if self._roaming or self._world._terrain.moved:
            for shape in self._roaming_near(views, depths):
                motions.setdefault(self._depth(shape), {})[_key_of(shape)] = motion_of(shape)
        if self._body_spill is not None:
            for body in bodies_near(self._world, views, self._body_spill):
                if isinstance(thing := body.data, LevelObject) and thing._is_body and thing in self._depths:
                    x, y = body.draw_pos
                    shift = x - thing.rect[0], y - thing.rect[1]
                    motions.setdefault(self._depths[thing], {})[thing] = Motion(shift)
        return motions

    def _depth(self, shape: Shape) -> int:
        return IN_FRONT if shape.source is None else self._depths[shape.source]

    def _follow(self, shape: Shape) -> None:
        """Take in that it has come or gone."""
        key = _key_of(shape)
        if shape.source is not None and key not in self._depths:
            return
        looks = self._looks[self._depth(shape)]
        self._roaming.discard(shape)
        if not shape.alive:
            self._shapes.pop(key, None)
            self._intangible.discard(shape)
            (looks.discard if key is shape else looks.lift)(key)
            return
        if key not in looks.looks:
            piece = free_piece(role_of(shape.tile), shape.tile, (Outline(shape._points, shape.closed),))
            looks.add(key, Look(self._kit, flat=piece), shape._prop.number)
        looks.stand(key)
        self._shapes[key] = shape
        self._shape_spill = max(self._shape_spill, looks.looks[key].spill(shape._points))
        if not shape._prop.fixtures:
            self._intangible.add(shape)

    def _roaming_near(self, views: list[Rect], depths: set[int]) -> list[Shape]:
        """A shape is seen to have moved when the view is near either its old place or its new one."""
        shapes, moved = self._shapes, self._world._terrain.moved
        near = shapes_near(self._world, views, self._shape_spill)
        for depth in (IN_FRONT, *depths):
            for view in views:
                near.update(shapes[key] for key in self._looks[depth].standing_in(view) if key in shapes)
        if self._intangible:
            fewer, more = sorted((self._intangible, moved), key=len)
            near.update(shape for shape in fewer if shape in more)
            near |= self._intangible & self._roaming
        for shape in near - self._roaming:
            if shape._prop.source.track is not None and _key_of(shape) in shapes:
                self._looks[self._depth(shape)].lift(_key_of(shape))
                self._roaming.add(shape)
        return list(near & self._roaming)


def _key_of(shape: Shape) -> object:
    """The key of its look: the level's object that it came from, or else itself."""
    return shape.source or shape
