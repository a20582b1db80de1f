"""What a player is holding."""

from typing import Any, NamedTuple


class Input(NamedTuple):
    """What is held during one tick, from the keyboard, a gamepad or a script.

    x: from -1 (left) to 1 (right).
    y: from -1 (up) to 1 (down).
    jump, action: whether each button is down.
    """

    x: float = 0.0
    y: float = 0.0
    jump: bool | Any = False  # any truth value; typed so that compiled code takes a 1 too
    action: bool | Any = False
