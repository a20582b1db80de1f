"""The levels and walkers that every contender is given. It imports none of them."""

import random
from dataclasses import dataclass
from functools import cache

TILE = 16
COLUMNS, ROWS = 256, 64
SOLID_SHARE = 0.12
WIDTH, HEIGHT = 12, 14
SPEED, GRAVITY, MAX_FALL = 60.0, 900.0, 400.0  # px/s, px/s², px/s
DT = 1 / 60
TERRACE = 8  # rows from one range of hills to the next


@dataclass(frozen=True)
class Scene:
    rows: tuple[str, ...]  # as `surefoot.from_text` reads them
    starts: tuple[tuple[float, float, float], ...]  # each walker's left, top and vx


@cache
def platforms(walkers: int = 1000) -> Scene:
    """A walled level, 12% solid in platforms and pillars, with walkers dropped all over it."""
    chance = random.Random(1)
    solid = {(column, row) for column in range(COLUMNS) for row in (0, ROWS - 1)}
    solid |= {(column, row) for column in (0, COLUMNS - 1) for row in range(ROWS)}
    while len(solid) < SOLID_SHARE * COLUMNS * ROWS:
        left, top = chance.randrange(COLUMNS), chance.randrange(ROWS)
        if chance.random() < 0.75:
            solid |= {(column, top) for column in range(left, min(left + chance.randint(3, 12), COLUMNS))}
        else:
            solid |= {(left, row) for row in range(top, min(top + chance.randint(2, 6), ROWS))}
    rows = [
        "".join("#" if (column, row) in solid else "." for column in range(COLUMNS)) for row in range(ROWS)
    ]
    return _with_walkers(rows, walkers)


@cache
def terraces(hilly: bool) -> Scene:
    """Eight floors, one over another: level, or hills of which two thirds are 45° slopes."""
    chance = random.Random(2)
    cells = [["#", *"." * (COLUMNS - 2), "#"] for _ in range(ROWS)]
    for floor in range(TERRACE - 1, ROWS, TERRACE):
        cells[floor] = ["#"] * COLUMNS
        column = 2
        while hilly and column < COLUMNS - 12:
            height = chance.randint(1, 3)
            for rise in range(height):
                hill = "/" + "#" * (2 * (height - 1 - rise) + 1) + "\\"
                cells[floor - 1 - rise][column + rise : column + rise + len(hill)] = hill
            column += 2 * height + 2
    return _with_walkers(["".join(row) for row in cells], 1000)


def _with_walkers(rows: list[str], count: int) -> Scene:
    chance = random.Random(3)
    empty = [
        (column, row) for row, line in enumerate(rows) for column, cell in enumerate(line) if cell == "."
    ]
    starts = []
    for _ in range(count):
        column, row = chance.choice(empty)
        x, y = column * TILE + chance.uniform(0, TILE - WIDTH), row * TILE + chance.uniform(0, TILE - HEIGHT)
        starts.append((x, y, chance.choice((-SPEED, SPEED))))
    return Scene(tuple(rows), tuple(starts))


def merged_rectangles(rows: tuple[str, ...]) -> list[tuple[int, int, int, int]]:
    """The `#` cells as a few large (x, y, width, height), which is how a physics engine wants them."""
    left = {(column, row) for row, line in enumerate(rows) for column, cell in enumerate(line) if cell == "#"}
    rectangles = []
    for column, row in sorted(left, key=lambda cell: cell[::-1]):
        if (column, row) not in left:
            continue
        end, bottom = column + 1, row + 1
        while (end, row) in left:
            end += 1
        while all((across, bottom) in left for across in range(column, end)):
            bottom += 1
        left -= {(across, down) for across in range(column, end) for down in range(row, bottom)}
        rectangles.append((column * TILE, row * TILE, (end - column) * TILE, (bottom - row) * TILE))
    return rectangles
