"""The input that the search tries."""

from __future__ import annotations

from typing import Final, final

from surefoot.api.body import Body
from surefoot.game.checking.states import BRINK, CLIMBING, JUMPING, STANDING
from surefoot.model.constants import UP
from surefoot.model.input import Input
from surefoot.movers._ladders import ladder_below, on_ladder


@final
class Move:
    """Input to hold. The button is let go as soon as holding it does nothing, or after one tick for a tap."""

    def __init__(self, x: float, y: int = 0, jump: bool = False, tap: bool = False) -> None:
        self.x = x
        self.y = y
        self.jump = jump
        self.tap = tap
        self.pressed = Input(x, float(y), True)
        self.released = Input(x, float(y), False)


STEER: Final = [Move(x) for x in (1.0, -1.0, 0.0)]
WAIT: Final = STEER[2]
JUMP: Final = [Move(x, 0, True) for x in (1.0, -1.0, 0.0)]
HOP: Final = [Move(x, 0, True, True) for x in (1.0, -1.0, 0.0)]
CLIMB: Final = [Move(0.0, -1), Move(0.0, 1)]
DROP: Final = [Move(0.0, 1, True, True)]
CREEP: Final = [Move(0.25), Move(-0.25)]  # off a ledge: at a run, the hero crosses a narrow hole


def moves_from(body: Body, doing: int, has_ladders: bool) -> list[Move]:
    """Those that can make a difference."""
    moves = STEER + JUMP + HOP if doing <= BRINK else JUMP + STEER if doing == JUMPING else STEER
    if has_ladders and (on_ladder(body) or ladder_below(body, UP)):
        moves = moves + CLIMB
    if doing == CLIMBING or (doing == STANDING and _is_one_way(body)):
        moves = moves + DROP
    if doing == STANDING:
        moves = moves + [move for move in CREEP if body.ledge_ahead(move.x)]
    return moves


def carries_on(move: Move, before: Move, doing: int) -> bool:
    """Whether a move is just more of the one before."""
    return move.x == before.x and move.y == 0 and not move.tap and move.jump == (doing == JUMPING)


def nears_edge(body: Body, last_x: float, move: Move) -> bool:
    return move.x != 0.0 and body.x != last_x and body.ledge_ahead(move.x)


def _is_one_way(body: Body) -> bool:
    floor = body.floor
    if floor is None:
        return False
    return bool(floor.one_way if isinstance(floor, Body) else floor.tile.one_way)
