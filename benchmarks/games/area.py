"""The level, starting places, shots and key presses that both sides of a scene are given."""

import math
import random
from dataclasses import dataclass
from functools import cache

from workload import TILE

CELLS_A_WALL = 72  # one platform or pillar to so many cells
LIFT_CELLS = 7  # that a lift crosses
SHOT_SPEED = 300.0  # px/s
KEY_TICKS = 9000  # after which the key presses repeat
KEY_OFFSET = 37  # ticks between one hero's key presses and the next's

Cell = tuple[int, int]


@dataclass(frozen=True)
class Area:
    rows: list[str]  # as `surefoot.from_text` reads them
    places: list[tuple[float, float]]  # top lefts in open air, shuffled
    lifts: list[tuple[float, float]]  # the left ends of clear routes
    shots: list[tuple[float, float, float, float]]  # x, y, vx and vy
    keys: list[tuple[int, bool]]  # the way to run and whether jump is held, tick by tick


@cache
def make_area(columns: int, rows: int, coins: int = 0) -> Area:
    chance = random.Random(1)
    solid = _walls(columns, rows, chance)
    free = [(column, row) for row in range(rows) for column in range(columns) if (column, row) not in solid]
    chance.shuffle(free)
    text = [["#"] * columns for _ in range(rows)]
    for number, (column, row) in enumerate(reversed(free)):
        text[row][column] = "o" if number < coins else "."
    places = [(column * TILE + 2.0, row * TILE + 1.0) for column, row in free]
    lifts = [
        (column * TILE, (row + 0.5) * TILE)
        for column, row in chance.sample(free, 100)
        if "#" not in text[row][column : column + LIFT_CELLS]
    ]
    shots = []
    for x, y in places:
        angle = chance.uniform(0, math.tau)
        shots.append((x, y, SHOT_SPEED * math.cos(angle), SHOT_SPEED * math.sin(angle)))
    return Area(["".join(line) for line in text], places, lifts, shots, _key_presses(chance))


def _walls(columns: int, rows: int, chance: random.Random) -> set[Cell]:
    """A border, and inside it three platforms to each pillar."""
    solid = {(column, row) for column in range(columns) for row in (0, rows - 1)}
    solid |= {(column, row) for column in (0, columns - 1) for row in range(rows)}
    for _ in range(columns * rows // CELLS_A_WALL):
        left, top = chance.randrange(columns - 12), chance.randrange(rows - 6)
        if chance.random() < 0.75:
            solid |= {(column, top) for column in range(left, left + chance.randint(3, 12))}
        else:
            solid |= {(left, row) for row in range(top, top + chance.randint(3, 6))}
    return solid


def _key_presses(chance: random.Random) -> list[tuple[int, bool]]:
    """A restless player, who changes keys about four times a second."""
    keys: list[tuple[int, bool]] = []
    while len(keys) < KEY_TICKS:
        held = chance.choice((-1, 0, 1)), chance.random() < 0.4
        keys += [held] * chance.randint(4, 24)
    return keys
