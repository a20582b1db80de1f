"""The input that the search tries."""

from __future__ import annotations

from typing import Final, final

from surefoot.game.checking.telling.trail import ACTION, DOWN, JUMP, UP
from surefoot.model.input import Input

FOR_EVER: Final = 1 << 30  # ticks
LONGEST: Final = 600  # ticks

CHORDS: Final = [0, JUMP, ACTION, UP, DOWN, JUMP | ACTION, JUMP | UP, JUMP | DOWN, ACTION | UP, ACTION | DOWN]
WAYS: Final = [1.0, -1.0, 0.0]


def input_for(x: float, chord: int) -> Input:
    return Input(
        x, -1.0 if chord & UP else 1.0 if chord & DOWN else 0.0, chord & JUMP != 0, chord & ACTION != 0
    )


@final
class Move:
    """Input to hold. Jump is let go after `hold` ticks, or sooner once it has stopped lifting the player.

    patience: for a move that is held though it seems to do nothing, the ticks for which it is. After `hold`
        such a move lets go of everything, and goes `then_x`.
    """

    def __init__(
        self, x: float, chord: int, hold: int = FOR_EVER, patience: int = 0, then_x: float = 0.0
    ) -> None:
        self.x = x
        self.chord = chord
        self.hold = hold
        self.patience = patience
        self.then_x: float = then_x if patience else x
        self.then_chord: int = 0 if patience else chord & ~JUMP
        self.pressed = input_for(x, chord)
        self.released = input_for(self.then_x, self.then_chord)
        # A run-up, a full jump or a dash is played to its end.
        self.is_whole: bool = (
            hold == FOR_EVER and not patience and (chord & (UP | DOWN) == 0 or chord & ACTION != 0)
        )


HOLDS: Final = {chord: [Move(x, chord) for x in WAYS] for chord in CHORDS}
TAPS: Final = {chord: [Move(x, chord, 1) for x in WAYS] for chord in (JUMP, JUMP | DOWN)}
WAIT: Final = HOLDS[0][2]
CREEP: Final = [Move(0.25, 0), Move(-0.25, 0)]  # off a ledge: at a run, the player crosses a narrow hole

# From a place of rest, for what takes time: a gate on a timer, a countdown, a shot at a switch, a slow lever.
LONG_WAIT: Final = Move(0.0, 0, patience=3600)
PATIENT_WAIT: Final = Move(0.0, 0, patience=LONGEST)
PUSHING: Final = [Move(x, 0, patience=300) for x in WAYS[:2]]
PRESSING: Final = [
    *[Move(x, ACTION, 1, 150) for x in WAYS[:2]],
    *[Move(0.0, chord, 150, 180) for chord in (ACTION, UP, DOWN)],
]
CHARGED: Final = [Move(0.0, JUMP, hold, hold + 60, x) for hold in (10, 20, 40, 90) for x in WAYS]
