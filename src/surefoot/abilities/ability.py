"""The base class of a `Platformer`'s added moves."""

from typing import TYPE_CHECKING, Any, ClassVar

from surefoot.abilities.setting import Setting, settings_of
from surefoot.api.lengths import tile_scale
from surefoot.core.contacts.making import Hit
from surefoot.model import checks
from surefoot.model.constants import Point
from surefoot.model.extensible import Hideable, MoverPart
from surefoot.movers._axes import across_of, rise_of, set_velocity, up_of, vector
from surefoot.movers.platformer import Platformer


def _stick(ability: "Ability") -> Point:
    """The held direction as (across, rise), each from -1 to 1."""
    hero = ability._its_hero
    return hero._x, hero._climb_input(up_of(hero.body)) + 0.0


def _velocity(ability: "Ability") -> Point:
    """The body's velocity as (across, rise)."""
    body = ability._its_hero.body
    return Ability.from_screen(ability, body.vx, body.vy)


def _size(ability: "Ability") -> Point:
    """The body's size across its floor, and from its feet to its head."""
    body = ability._its_hero.body
    breadth, height = Ability.from_screen(ability, body.width, body.height)
    return breadth, abs(height)


def _tile_scale(ability: "Ability") -> float:
    """What a length for 16 px tiles is multiplied by in this world."""
    return tile_scale(ability._its_hero.body)


def _thrown(ability: "Ability") -> bool:
    """Whether a spring or `launch` has thrown the hero since this ability's last tick."""
    return ability._its_hero._was_just_thrown


def _unattached(ability: "Ability") -> Any:
    raise AttributeError(f"{type(ability).__name__}.__init__ must call super().__init__(hero) before this")


class Ability(MoverPart):
    """Adds a move to a `Platformer`. Making one attaches it; to write your own, override `starts` and `update`.

    *Across* is along the hero's floor, signed like `x` in `control`, and *rise* is towards its head.

    state: the hero's `state` while this is active.
    takes_over: the hero does no steering, and no gravity or drag acts.
    interrupts: it is asked to start even while another is active.
    slips: when it takes over, the hero slips round corners in its way.
    keeps_speed: once it ends, the air does not brake the hero unless the player steers back.
    """

    state: str = "ability"
    takes_over: bool = False
    interrupts: bool = False
    slips: bool = False
    keeps_speed: bool = False

    if not TYPE_CHECKING:
        _its_hero = _is_enabled = _button_is_held = _press_age = Hideable(_unattached)

    def __init__(self, hero: Platformer, **settings: Any) -> None:
        if not isinstance(hero, Platformer):
            raise TypeError(f"an ability needs a sf.Platformer, not {hero!r}; for a body, pass body.mover")
        known = settings_of(type(self))
        for name in settings:
            if name not in known:
                names = ", ".join(known) or "none"
                raise TypeError(f"{type(self).__name__} has no setting {name!r}; its settings are: {names}")
        for name, setting in known.items():
            if settings.get(name) is not None:
                setattr(self, name, settings[name])
            elif getattr(type(self), name) is setting and name not in vars(self):
                setattr(self, name, setting.default * (tile_scale(hero.body) if setting.is_in_px else 1.0))
        self._its_hero = hero
        self._is_enabled = True
        self._button_is_held = False
        self._press_age: int | None = None  # in ticks, while a press is good; -1 until a tick has seen it
        if not any(it is self for it in hero._attached_abilities):
            hero._attached_abilities += (self,)

    @staticmethod
    def setting(default: float, *, px: bool = False) -> float:
        """Declare a setting in a subclass's body: a keyword of its constructor, and a checked attribute.

        px: whether the default is in px or px/s for 16 px tiles, and so scales with the level.
        """
        return Setting(checks.not_negative(default, "default"), bool(px))  # type: ignore[return-value]

    @property
    def hero(self) -> Platformer:
        """The `Platformer` that it is attached to."""
        return self._its_hero

    @property
    def active(self) -> bool:
        """Whether it is the hero's one ability in use."""
        return self._its_hero._ability_in_use is self

    @property
    def enabled(self) -> bool:
        """Whether it may start. Setting it to False ends it."""
        return self._is_enabled

    @enabled.setter
    def enabled(self, value: object) -> None:
        self._is_enabled = bool(value)
        if not value and hasattr(self, "_its_hero"):
            Ability.stop(self)

    @property
    def held(self) -> bool:
        """Whether its button is down."""
        return self._button_is_held

    @property
    def pressed(self) -> bool:
        """Whether its button was pressed within the hero's `jump_buffer`. Starting, or setting False, uses that up."""
        return self._press_age is not None

    @pressed.setter
    def pressed(self, value: object) -> None:
        self._press_age = -1 if value else None

    stick: ClassVar[Hideable[Point]] = Hideable(_stick)
    velocity: ClassVar[Hideable[Point]] = Hideable(_velocity)
    size: ClassVar[Hideable[Point]] = Hideable(_size)
    tile_scale: ClassVar[Hideable[float]] = Hideable(_tile_scale)
    thrown: ClassVar[Hideable[bool]] = Hideable(_thrown)

    def control(self, button: object) -> None:
        """Set whether its button is down. A press is kept until a tick sees it."""
        if isinstance(button, tuple):
            raise TypeError("control() takes one button, such as held.action, and not a whole Input")
        if button and not self._button_is_held:
            self._press_age = -1
        self._button_is_held = bool(button)

    def each_tick(self, dt: float) -> object:
        """Called first in every tick, active or not, enabled or not: for a cooldown or a recharge."""
        return None

    def starts(self) -> object:
        """Whether to start now. By default, on a press."""
        return self.pressed

    def start(self) -> object:
        """Called as it becomes active, before its first `update`."""
        return None

    def update(self, dt: float) -> object:
        """Called each tick while it is active, after the hero's own steering. Return False to end."""
        return False

    def end(self) -> object:
        """Called once it is no longer active, whatever ended it."""
        return None

    def stop(self) -> None:
        """End it now, if it is active."""
        if self._its_hero._ability_in_use is self:
            self._its_hero._end_ability()

    def to_screen(self, across: float, rise: float) -> Point:
        """As (x, y)."""
        return vector(
            up_of(self._its_hero.body), checks.finite(across, "across"), checks.finite(rise, "rise")
        )

    def from_screen(self, x: float, y: float) -> Point:
        """As (across, rise)."""
        up, x, y = up_of(self._its_hero.body), checks.finite(x, "x"), checks.finite(y, "y")
        return across_of(up, x, y), rise_of(up, x, y) + 0.0

    def set_velocity(self, across: float, rise: float) -> None:
        """Set the body's velocity, in px/s."""
        body = self._its_hero.body
        set_velocity(body, up_of(body), checks.finite(across, "across"), checks.finite(rise, "rise"))

    def probe(
        self, across: float, rise: float, *, start: Point = (0, 0), height: float | None = None
    ) -> Hit | None:
        """What the hero's box would hit on going that far, or None.

        start: how far (across, rise) the box is shifted first. If that is inside a solid, it hits at distance 0.
        height: of the box, from its feet, in place of the hero's.
        """
        body = self._its_hero.body
        breadth, tall = _size(self)
        trim = 0.0 if height is None else tall - checks.positive(height, "height")
        shift_x, shift_y = Ability.to_screen(self, *checks.point(start, "start"))
        head_x, head_y = Ability.to_screen(self, 0.0, trim)
        x, y = body.x + shift_x, body.y + shift_y
        if sum(up_of(body)) < 0:  # its head is its top or its left
            x, y = x - head_x, y - head_y
        width, depth = map(abs, Ability.to_screen(self, breadth, tall - trim))
        dx, dy = Ability.to_screen(self, across, rise)
        return body.world.boxcast((x, y, width, depth), dx, dy, mask=body.mask, ignore=body)

    def hold(self, target: Any) -> None:
        """Hang on to a cell, shape or body for this tick. The hero goes with it, and has footing to jump from.

        Call it in each `update` of an ability that takes over. The hero's velocity is then measured from the target.
        """
        if self._its_hero._ability_in_use is not self or not self.takes_over:
            raise RuntimeError("hold() is for an active ability with takes_over = True; call it in update()")
        self._its_hero._hold_on_to(target)

    def try_jump(self) -> bool:
        """Jump, from anywhere, if the player has just pressed jump. If so, return False from `update` to fly it."""
        return self._its_hero._try_jump()

    def _age_press(self, buffer: int) -> None:
        age = self._press_age
        self._press_age = None if age is None or age >= buffer else age + 1

    def _spend_press(self) -> None:
        """Abilities may share a button, and one press starts one move."""
        age = self._press_age
        for ability in self._its_hero._attached_abilities:
            if ability._press_age == age:
                ability._press_age = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} ability>"
