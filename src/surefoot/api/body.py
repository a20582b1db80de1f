"""A box that moves: the public face of the engine's `Box`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, ClassVar, Final, cast

from mypy_extensions import i64, mypyc_attr

from surefoot.api import arguments
from surefoot.api.contact import Contact
from surefoot.api.interrupts import guard
from surefoot.api.mover import Mover
from surefoot.core.collision.broad_phase import note_tag
from surefoot.core.collision.ghosts import leave_ghost
from surefoot.core.collision.overlap import zone_of
from surefoot.core.collision.surfaces import CEILING, FLOOR, WALL, normal, square_normal, surface
from surefoot.core.contacts.queries import is_inside, touching
from surefoot.core.editing import bodies
from surefoot.core.editing.attaching import family_of
from surefoot.core.geometry.outlines import face_of
from surefoot.core.geometry.targets import target_of
from surefoot.core.geometry.units import NOWHERE, VECTORS, sine, to_px
from surefoot.core.movement import dropping
from surefoot.core.movement.ground import floor_under, is_against
from surefoot.core.movement.speeds import last_ride_speed
from surefoot.core.movement.walk import is_at_ledge
from surefoot.core.state.box import Box, close_lane, exists
from surefoot.core.state.sides import twice_feet_offset
from surefoot.core.stepping.forces import gravity_on
from surefoot.core.stepping.lanes import has_floor_ahead, is_in_open_air, is_on_lane_floor
from surefoot.core.stepping.move import forecast, move
from surefoot.model import checks
from surefoot.model.constants import BASE_TILE, Direction, Point, Rect
from surefoot.model.extensible import Extensible, Hideable

if TYPE_CHECKING:
    from surefoot.api.world import World

MAX_FALL: Final = 400.0  # px/s, for 16 px tiles
# In the order in which they are applied: `one_way` implies `solid`, unless that is given too.
OPTIONS: Final = [
    sys.intern(name)
    for name in (
        "vx vy gravity_scale max_fall restitution up max_slope step_height tag data "
        "one_way solid layer mask senses ignore mover draw_offset"
    ).split()
]
OPTION_BITS: Final = {name: 1 << number for number, name in enumerate(OPTIONS)}


def _floor_velocity(body: Any) -> Point:
    """The (vx, vy) in px/s at which its floor moved it in the last tick; (0, 0) in the air."""
    box: Box = body._box
    return last_ride_speed(body._space, box) if box.alive else (0.0, 0.0)


def _local_gravity(body: Any) -> float:
    """The pull on it against its `up`, in px/s², with its own scale and its zone's."""
    return gravity_on(body._space, body._box, zone_of(body._space, body._box))


@mypyc_attr(allow_interpreted_subclasses=True)
class Body(Extensible):
    """A box that moves. `World.add` and `World.spawn` make one; so does calling a subclass with its world.

    Lengths are in px and speeds in px/s. Options are any of its settable attributes.
    """

    def __init__(self, world: World, x: float, y: float, width: float, height: float, **options: Any) -> None:
        self._begin_in(world, x, y, width, height, options)

    def _begin_in(
        self, world: World, x: float, y: float, width: float, height: float, options: dict[str, Any]
    ) -> None:
        box = Box(world._space.next_id)
        box.width, box.height = arguments.size(width, "width"), arguments.size(height, "height")
        self._box = box
        self._space = world._space
        self._world = world
        self._data: Any = None
        box.source.box, box.source.target = box, self
        box.x, box.y = arguments.coordinate(x, "x"), arguments.coordinate(y, "y")
        arguments.check_in_world(box.x, box.y, box.width, box.height)
        box.max_fall = MAX_FALL * to_px(world._space.grid.y.cell) / BASE_TILE
        if options:
            _set_options(self, options)
        world._space.next_id += 1
        bodies.add(self._space, box)

    @property
    def x(self) -> float:
        """Its left side."""
        return to_px(self._box.x)

    @x.setter
    def x(self, value: Any) -> None:
        raise _read_only("x")

    @property
    def y(self) -> float:
        """Its top."""
        return to_px(self._box.y)

    @y.setter
    def y(self, value: Any) -> None:
        raise _read_only("y")

    @property
    def width(self) -> float:
        """Its width. `resize` changes it."""
        return to_px(self._box.width)

    @property
    def height(self) -> float:
        """Its height. `resize` changes it."""
        return to_px(self._box.height)

    @property
    def rect(self) -> Rect:
        """(x, y, width, height)."""
        box = self._box
        return to_px(box.x), to_px(box.y), to_px(box.width), to_px(box.height)

    @rect.setter
    def rect(self, value: Any) -> None:
        raise _read_only("rect")

    @property
    def center(self) -> Point:
        """Its middle."""
        box = self._box
        return to_px(2 * box.x + box.width) * 0.5, to_px(2 * box.y + box.height) * 0.5

    @property
    def feet(self) -> Point:
        """The middle of the side opposite `up`."""
        box = self._box
        across, down = twice_feet_offset(box, box.width, box.height)
        return to_px(2 * box.x + across) * 0.5, to_px(2 * box.y + down) * 0.5

    @property
    def draw_pos(self) -> Point:
        """Where to draw its top left: after `World.advance`, between its last two ticks."""
        box, behind = self._box, self._world._behind
        x, y = box.x + box.offset_x, box.y + box.offset_y
        return to_px(x) - to_px(x - box.last_x) * behind, to_px(y) - to_px(y - box.last_y) * behind

    @property
    def draw_center(self) -> Point:
        """Where to draw its middle."""
        x, y = self.draw_pos
        return x + self.width * 0.5, y + self.height * 0.5

    @property
    def draw_offset(self) -> Point:
        """Added to where it is drawn, for a mover that jumps but should not be seen to. `teleport` zeroes it."""
        return to_px(self._box.offset_x), to_px(self._box.offset_y)

    @draw_offset.setter
    def draw_offset(self, value: Any) -> None:
        x, y = checks.point(value, "draw_offset")
        box = self._box
        offset_x, offset_y = arguments.coordinate(x, "draw_offset"), arguments.coordinate(y, "draw_offset")
        if not self._space.stepping:
            box.last_x += offset_x - box.offset_x
            box.last_y += offset_y - box.offset_y
        box.offset_x, box.offset_y = offset_x, offset_y

    @property
    def world(self) -> World:
        """The world that it was added to."""
        return self._world

    @property
    def id(self) -> int:
        """A number that no other body of its world has had, but for those that `World.restore` has undone."""
        return self._box.number

    @property
    def alive(self) -> bool:
        """False once it has been removed. It then touches nothing and does not move. Suspending leaves it True."""
        return exists(self._box)

    @property
    def embedded(self) -> bool:
        """Whether it is inside a solid with no room to be moved out. It then stays put, and gets `squish`."""
        return self._box.embedded

    @property
    def mover(self) -> Mover | None:
        """What drives it. Set it to None to detach that."""
        return cast("Mover | None", self._box.mover)

    @mover.setter
    def mover(self, value: Any) -> None:
        if value is not None and not isinstance(value, Mover):
            raise TypeError(f"mover must be a sf.Mover or None, not {value!r}")
        if value is not None and value.body is not self:
            raise ValueError("that mover drives another body; make a new one for this body")
        self._box.mover, self._box.grip = value, None

    @property
    def vx(self) -> float:
        """Its speed to the right, which `World.step` moves it by."""
        return self._box.vx

    @vx.setter
    def vx(self, value: float) -> None:
        self._box.vx = arguments.number(value, "vx")

    @property
    def vy(self) -> float:
        """Its speed downwards, which `World.step` moves it by."""
        return self._box.vy

    @vy.setter
    def vy(self, value: float) -> None:
        self._box.vy = arguments.number(value, "vy")

    @property
    def gravity_scale(self) -> float:
        """How much of the world's gravity it feels; 1 by default."""
        return self._box.gravity_scale

    @gravity_scale.setter
    def gravity_scale(self, value: float) -> None:
        self._box.gravity_scale = arguments.number(value, "gravity_scale")
        self._box.is_steady = False

    @property
    def max_fall(self) -> float:
        """The speed past which gravity adds no more; 400 by default, for 16 px tiles."""
        return self._box.max_fall

    @max_fall.setter
    def max_fall(self, value: float) -> None:
        self._box.max_fall = checks.not_negative(value, "max_fall")
        self._box.is_steady = False

    @property
    def restitution(self) -> float:
        """The part of its speed that a hit reflects; 0 by default."""
        return self._box.restitution

    @restitution.setter
    def restitution(self, value: float) -> None:
        self._box.restitution = checks.not_negative(value, "restitution")

    @property
    def up(self) -> Direction | Any | None:
        """The way that gravity pulls against, `sf.UP` by default. None is top-down: no gravity, and no floors."""
        down = self._box.down
        return None if down == NOWHERE else VECTORS[down ^ 2]

    @up.setter
    def up(self, value: Any) -> None:
        down: i64 = NOWHERE if value is None else VECTORS.index(checks.direction(value, "up")) ^ 2
        if down != self._box.down:
            self._box.down = down
            self._box.dropping = ()
            close_lane(self._box)

    @property
    def max_slope(self) -> float:
        """The steepest slope that is floor to it, in degrees; 50 by default."""
        return self._box.max_slope

    @max_slope.setter
    def max_slope(self, value: float) -> None:
        degrees = arguments.number(value, "max_slope")
        if not 0.0 <= degrees <= 90.0:
            raise ValueError(f"max_slope must be from 0 to 90 degrees, not {degrees}")
        box = self._box
        close_lane(box)
        box.max_slope, box.slope_sine, box.slope_cosine = degrees, sine(degrees), sine(90.0 - degrees)

    @property
    def step_height(self) -> float:
        """The tallest lip that it steps up, and drop that it steps down; 0 by default."""
        return to_px(self._box.step_height)

    @step_height.setter
    def step_height(self, value: float) -> None:
        self._box.step_height = arguments.coordinate(checks.not_negative(value, "step_height"), "step_height")

    @property
    def tag(self) -> str:
        """Yours. Contacts with it report it."""
        return self._box.tag

    @tag.setter
    def tag(self, value: Any) -> None:
        if not isinstance(value, str):
            raise TypeError(f"tag must be a string, not {value!r}; keep other things in `data`")
        self._box.tag = value
        note_tag(self._space, self._box)

    @property
    def data(self) -> Any:
        """Yours. Snapshots leave it alone."""
        return self._data

    @data.setter
    def data(self, value: Any) -> None:
        self._data = value

    @property
    def solid(self) -> bool:
        """Whether it blocks others. A solid body carries its riders and pushes what it meets."""
        return self._box.solid

    @solid.setter
    def solid(self, value: Any) -> None:
        if bool(value) != self._box.solid:
            leave_ghost(self._space, self._box)
            bodies.change(self._space, self._box, bool(value))

    @property
    def one_way(self) -> Any:
        """True to block as a floor only, or the direction that its solid face points. Setting it sets `solid`."""
        return self._box.one_way

    @one_way.setter
    def one_way(self, value: Any) -> None:
        box, one_way = self._box, checks.one_way(value)
        leave_ghost(self._space, box)
        box.one_way, box.face = one_way, face_of(one_way)
        bodies.change(self._space, box, box.solid or bool(one_way))

    @property
    def layer(self) -> int:
        """What it is, as bits; 1 by default."""
        return self._box.layer

    @layer.setter
    def layer(self, value: Any) -> None:
        leave_ghost(self._space, self._box)
        layer = checks.bits(value, "layer")
        bodies.note_relayered(self._box, self._box.layer, layer)
        self._box.layer = layer
        bodies.change(self._space, self._box, self._box.solid)

    @property
    def mask(self) -> int:
        """The layers that block it; `sf.ALL` by default."""
        return self._box.given_mask

    @mask.setter
    def mask(self, value: Any) -> None:
        leave_ghost(self._space, self._box)
        self._box.given_mask = checks.bits(value, "mask")
        bodies.change(self._space, self._box, self._box.solid)

    @property
    def senses(self) -> int:
        """The layers whose triggers and bodies it is told of overlapping; `sf.ALL` by default."""
        return self._box.senses

    @senses.setter
    def senses(self, value: Any) -> None:
        box, senses = self._box, checks.bits(value, "senses")
        leave_ghost(self._space, box)
        bodies.set_senses(self._space, box, senses)

    @property
    def ignore(self) -> Body | None:
        """A body that it never meets, such as a bullet's owner."""
        other = self._box.ignore
        body: Body | None = None if other is None else other.source.target
        return body

    @ignore.setter
    def ignore(self, value: Any) -> None:
        leave_ghost(self._space, self._box)
        self._box.ignore = box_to_ignore(self._world, value)
        bodies.change(self._space, self._box, self._box.solid)

    @property
    def on_floor(self) -> bool:
        """Whether it stands on something now, whatever its speed."""
        space, box = self._space, self._box
        if box.in_lane:
            return box.alive and is_on_lane_floor(box)
        return box.alive and floor_under(space, box) is not None

    @property
    def on_wall(self) -> bool:
        """Whether it touches a wall, or a slope too steep to stand on."""
        return self._box.alive and not is_in_open_air(self._box) and is_against(self._space, self._box, WALL)

    @property
    def on_ceiling(self) -> bool:
        """Whether it touches a ceiling."""
        return self._box.alive and is_against(self._space, self._box, CEILING)

    @property
    def floor(self) -> Any:
        """The `Cell`, `Shape` or `Body` under most of it; None in the air, or on the world's edge."""
        touch = floor_under(self._space, self._box) if self._box.alive else None
        return None if touch is None else target_of(touch.edge.piece.source, touch.column, touch.row)

    @property
    def floor_normal(self) -> Point | None:
        """A unit vector out of its floor; None in the air."""
        box = self._box
        touch = floor_under(self._space, box) if box.alive else None
        if touch is None:
            return None
        if surface(box, touch) == FLOOR:
            return normal(touch)
        return square_normal(box.down ^ 2)

    floor_velocity: ClassVar[Hideable[Point]] = Hideable(_floor_velocity)
    local_gravity: ClassVar[Hideable[float]] = Hideable(_local_gravity)

    def inside(self, tag: Any) -> bool:
        """Whether it overlaps a trigger or a body with that tag now."""
        if not isinstance(tag, str):
            raise TypeError(f'tag must be a string, such as "water", not {tag!r}')
        return self._box.alive and is_inside(self._space, self._box, tag)

    def attach(self, other: Any) -> None:
        """Keep its place on another body from now on, with no motion of its own. The two never meet."""
        if not isinstance(other, Body):
            raise TypeError(f"a body attaches to a Body, not to {other!r}; for a mover, pass mover.body")
        if other._world is not self._world:
            raise ValueError("that body is in another world; bring it here with world.adopt() first")
        if not (self._box.alive and other._box.alive):
            raise ValueError("a body that has been removed or suspended cannot be attached, nor attached to")
        if other._box in family_of(self._box):
            raise ValueError(
                "that would make a circle, since the other body is this one or is attached to it"
            )
        bodies.attach(self._space, self._box, other._box)

    def detach(self) -> None:
        """Undo `attach`. What is attached to it stays so."""
        if self._box.parent is not None:
            bodies.attach(self._space, self._box, None)

    def touching(self, direction: Any = None) -> tuple[Contact, ...]:
        """A `hit` for each thing flush with one side of it.

        With no direction: those on every side, then an `enter` for each thing that it overlaps and senses.
        """
        side = NOWHERE if direction is None else VECTORS.index(checks.direction(direction, "direction"))
        contacts = touching(self._space, self._box, side) if self._box.alive else []
        return cast("tuple[Contact, ...]", tuple(contacts))

    def move(self, dx: float, dy: float, *, slide: object = True, snap: object = True) -> tuple[Contact, ...]:
        """Move now, and return its contacts. `vx` and `vy` are left alone.

        slide: if false, it goes in a true straight line and stops at the first hit.
        snap: if false, it leaves a slope that falls away, and does not step down.
        """
        dx, dy = arguments.number(dx, "dx"), arguments.number(dy, "dy")
        if not self._box.alive:
            return ()
        contacts = move(
            self._space, self._box, dx, dy, slide is True or bool(slide), snap is True or bool(snap)
        )
        return cast("tuple[Contact, ...]", contacts)

    def forecast(self, dx: float, dy: float, *, slide: object = True, snap: object = True) -> Point:
        """The (x, y) where that `move` would end. It changes nothing."""
        dx, dy = arguments.number(dx, "dx"), arguments.number(dy, "dy")
        x, y = self._box.x, self._box.y
        if self._box.alive:
            x, y = forecast(self._space, self._box, dx, dy, bool(slide), bool(snap))
        return to_px(x), to_px(y)

    def teleport(self, x: Any = None, y: Any = None, *, feet: Any = None) -> None:
        """Put its top left at (x, y), or its feet at a point, meeting nothing on the way.

        Its speed is zeroed and its mover reset.
        """
        box = self._box
        if feet is not None and x is None and y is None:
            left, top = corner_for(box, feet)
        elif feet is None and x is not None and y is not None:
            left = arguments.coordinate(checks.finite(x, "x"), "x")
            top = arguments.coordinate(checks.finite(y, "y"), "y")
        else:
            raise TypeError("call teleport(x, y) or teleport(feet=(x, y))")
        arguments.check_in_world(left, top, box.width, box.height)
        box.vx = box.vy = 0.0
        box.out = False
        bodies.place(self._space, box, left, top)
        down = box.down
        if box.mover is not None:
            box.mover.reset()
        if feet is not None and box.down != down:  # the mover stood it upright, so its feet are elsewhere
            self.teleport(feet=feet)

    def resize(self, width: float, height: float) -> bool:
        """Change its size, keeping its feet in place. If there is no room, change nothing and return False."""
        across, down = arguments.size(width, "width"), arguments.size(height, "height")
        return bodies.resize(self._space, self._box, across, down)

    def drop_through(self) -> bool:
        """Fall through the one-way floor that it stands on, and no other. False if it stands on anything else."""
        return self._box.alive and dropping.drop_through(self._space, self._box)

    def ledge_ahead(self, direction: float) -> bool:
        """Whether the floor ends at its leading foot. A walkable slope is no ledge. False in the air, or embedded.

        direction: 1 for right and -1 for left; where `up` is sideways, 1 for down.
        """
        way, box = arguments.number(direction, "direction"), self._box
        if not way:
            raise ValueError("direction must be -1 or 1, not 0")
        if not box.alive or box.embedded or box.down == NOWHERE:
            return False
        across = (box.down & 1) ^ 1
        ahead = across if way > 0.0 else across + 2
        return not has_floor_ahead(box, ahead) and is_at_ledge(self._space, box, ahead)

    def _pickled_with(self) -> object:
        return self._world if exists(self._box) else None

    def __repr__(self) -> str:
        tag = f" {self.tag!r}" if self.tag else ""
        return f"<Body {self.id}{tag} at {self.rect}>"


guard(
    Body,
    "_begin_in solid one_way layer mask senses ignore touching move forecast teleport resize drop_through "
    "ledge_ahead attach detach",
)


def _set_options(body: Body, options: dict[str, Any]) -> None:
    given: i64 = 0  # a bit for each
    for name in options:
        if name not in OPTION_BITS:
            raise TypeError(f"a body has no option {name!r}; its options are: {', '.join(OPTIONS)}")
        given |= OPTION_BITS[name]
    number: i64 = 0
    while given >> number:
        if given >> number & 1:
            name = OPTIONS[number]
            if options[name] is not None or name != "max_fall":
                setattr(body, name, options[name])
        number += 1


def _read_only(name: str) -> AttributeError:
    """For the attributes that a pygame programmer is used to setting."""
    return AttributeError(
        f"a body's {name} cannot be set; use body.move(dx, dy), body.teleport(x, y) or body.resize(width, height)"
    )


def corner_for(box: Box, feet: Any) -> tuple[i64, i64]:
    x, y = checks.point(feet, "feet")
    across, down = twice_feet_offset(box, box.width, box.height)
    left, top = x - to_px(across) * 0.5, y - to_px(down) * 0.5
    return arguments.coordinate(left, "x"), arguments.coordinate(top, "y")


def box_to_ignore(world: World, body: object) -> Box | None:
    if body is None:
        return None
    if not isinstance(body, Body):
        raise TypeError(f"ignore must be a Body or None, not {body!r}; for a mover, pass mover.body")
    if body._world is not world:
        raise ValueError("the body to ignore is in another world")
    return body._box


def require_body(body: object) -> None:
    if not isinstance(body, Body):
        raise TypeError(
            f"body must be a Body, as from world.add(), not {body!r}; for a mover, pass mover.body"
        )
