"""The ways to get from one place to another through the air. Each steers by where the body is, not by the clock."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

# When it takes off.
AT_ONCE: Final = 0
AT_FULL_SPEED: Final = 1
A_LITTLE_LATER: Final = 2  # by half a step
AT_THE_BRINK: Final = 3  # in the last tick of coyote time
AT_THE_LIP: Final = 4  # as it leaves its floor or its ladder, before it has lost any height
ON_THE_NEXT_BOUNCE: Final = 5  # of a spring; it backs off in the air, to come down at full speed

# How it leaves.
STEP: Final = 0  # with no jump
DROP: Final = 1  # through a one-way floor, or off a ladder
TAP: Final = 2
LOW: Final = 3  # just above the higher of the two places
MIDDLING: Final = 4
FULL: Final = 5

# When it stops heading for a point of its detour, and turns to its aim.
DIRECT: Final = 0
ONCE_ABOVE: Final = 1  # the aim, or at the top of the jump
ONCE_BELOW_START: Final = 2
ONCE_NEAR_BELOW: Final = 3  # late in a fall
ONCE_OVER: Final = 4  # the aim; to brake sooner would miss a ledge that it can only just reach
ONCE_HALF_UP: Final = 5  # to clear a hazard that is right beside it
ONCE_UP_A_SHAFT: Final = 6  # until then, it goes from wall to wall

NO_LIFT: Final = -1


@final
class Style:
    """detour: steps from the start, towards the aim; or if `is_beyond`, steps past the aim.
    repeats: it uses air jumps and wall jumps.
    """

    def __init__(
        self,
        takeoff: i64,
        jump: i64,
        turn: i64 = DIRECT,
        detour: i64 = 0,
        is_beyond: bool = False,
        repeats: bool = False,
    ) -> None:
        self.takeoff = takeoff
        self.jump = jump
        self.turn = turn
        self.detour = detour
        self.is_beyond = is_beyond
        self.repeats = repeats
        self.runs_to_an_edge = takeoff == AT_THE_BRINK or takeoff == AT_THE_LIP


# In the order tried.
_NO_JUMP: Final = Style(AT_ONCE, STEP)
_FULL_JUMP: Final = Style(AT_ONCE, FULL)
_AIR_JUMP: Final = Style(AT_ONCE, FULL, ONCE_ABOVE, 0, repeats=True)
PLAIN_STYLES: Final = [
    _NO_JUMP,
    Style(AT_ONCE, DROP),
    Style(AT_ONCE, LOW),
    _FULL_JUMP,
    Style(AT_FULL_SPEED, FULL),
    Style(AT_THE_BRINK, FULL),
    Style(AT_FULL_SPEED, FULL, repeats=True),
    Style(AT_THE_BRINK, FULL, repeats=True),
]
STYLES: Final = [
    *PLAIN_STYLES,
    Style(AT_ONCE, FULL, ONCE_ABOVE),
    Style(A_LITTLE_LATER, FULL),
    Style(AT_FULL_SPEED, MIDDLING),
    Style(AT_FULL_SPEED, LOW),
    Style(AT_THE_BRINK, MIDDLING),
    Style(AT_THE_BRINK, TAP),
    Style(AT_ONCE, FULL, ONCE_ABOVE, 2),
    Style(AT_ONCE, FULL, ONCE_ABOVE, -2),
    Style(AT_ONCE, FULL, ONCE_ABOVE, 4),
    Style(AT_ONCE, FULL, ONCE_ABOVE, -4),
    Style(AT_THE_BRINK, FULL, ONCE_ABOVE, 2),
    Style(AT_THE_BRINK, FULL, ONCE_ABOVE, -2),
    Style(AT_THE_LIP, FULL),
    Style(AT_THE_LIP, FULL, ONCE_ABOVE, 1),
    Style(AT_THE_LIP, FULL, ONCE_ABOVE, -1),
    Style(AT_THE_LIP, FULL, ONCE_ABOVE, 2),
    Style(AT_THE_LIP, FULL, ONCE_ABOVE, -2),
    _AIR_JUMP,
    Style(AT_ONCE, FULL, ONCE_UP_A_SHAFT, repeats=True),
    Style(AT_ONCE, FULL, repeats=True),
    Style(AT_ONCE, FULL, ONCE_ABOVE, -2, repeats=True),
    Style(AT_ONCE, STEP, ONCE_BELOW_START, -1),
    Style(AT_ONCE, STEP, ONCE_BELOW_START, 1),
    Style(AT_ONCE, STEP, ONCE_NEAR_BELOW, -2),
    Style(AT_ONCE, STEP, ONCE_NEAR_BELOW, 2),
    Style(AT_ONCE, DROP, ONCE_NEAR_BELOW),
    Style(AT_FULL_SPEED, FULL, ONCE_NEAR_BELOW, 3, is_beyond=True),
    Style(AT_ONCE, STEP, ONCE_OVER, 3, is_beyond=True),
    Style(AT_FULL_SPEED, FULL, ONCE_OVER, 3, is_beyond=True),
    Style(AT_THE_BRINK, FULL, ONCE_OVER, 3, is_beyond=True),
    Style(AT_ONCE, FULL, ONCE_HALF_UP),
    Style(ON_THE_NEXT_BOUNCE, STEP),
    Style(ON_THE_NEXT_BOUNCE, STEP, ONCE_OVER, 3, is_beyond=True),
]
PLAIN: Final = len(PLAIN_STYLES)
NO_JUMP: Final = STYLES.index(_NO_JUMP)
FULL_JUMP: Final = STYLES.index(_FULL_JUMP)
AIR_JUMP: Final = STYLES.index(_AIR_JUMP)


@final
class Leap:
    """From (u, v) by (du, dv), to a place of some kind. It never changes, so snapshots share it.

    lift: the number of the body that it lands on, or NO_LIFT. The aim then goes with that, `aboard` px from its middle.
    run_up: the px in which it reaches full speed.
    """

    def __init__(
        self,
        style: i64,
        u: float,
        v: float,
        du: float,
        dv: float,
        run_up: float,
        kind: i64,
        lift: i64 = NO_LIFT,
        aboard: float = 0.0,
    ) -> None:
        self.style = style
        self.u = u
        self.v = v
        self.du = du
        self.dv = dv
        self.run_up = run_up
        self.kind = kind
        self.lift = lift
        self.aboard = aboard

    def in_style(self, style: i64) -> Leap:
        return Leap(style, self.u, self.v, self.du, self.dv, self.run_up, self.kind, self.lift, self.aboard)

    def __reduce__(self) -> tuple[Any, ...]:
        return Leap, (
            self.style,
            self.u,
            self.v,
            self.du,
            self.dv,
            self.run_up,
            self.kind,
            self.lift,
            self.aboard,
        )
