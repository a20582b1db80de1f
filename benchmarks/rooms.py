"""Times worlds of 200 rooms: loading them beside their rooms one by one, and a tick beside one level's.

Each figure is the least CPU time of several turns.
"""

import json
import random
import tempfile
from collections.abc import Callable
from pathlib import Path

from timing import least_of_each, timed

import surefoot as sf

ROOMS, COLUMNS, ROWS = 200, 40, 23
WALKERS, TICKS, TURNS = 500, 60, 5
SIZE = {"width": COLUMNS, "height": ROWS}


def cells_of(number: int) -> list[int]:
    """A floor, and ledges of 40 different tiles."""
    chance, cells = random.Random(number), [0] * (COLUMNS * (ROWS - 1)) + [1] * COLUMNS
    for _ in range(30):
        start = chance.randrange(len(cells) - 8)
        cells[start : start + 6] = chance.choices(range(1, 41), k=6)
    return cells


def tiled_room(number: int, offset: int = 0) -> dict:
    coins = [{"id": n + 1, "name": "coin", "x": 40 * n, "y": 40, "width": 8, "height": 8} for n in range(12)]
    layers = [
        {"type": "tilelayer", "name": "background", "data": cells_of(-number)} | SIZE,
        {"type": "tilelayer", "name": "ground", "data": cells_of(number), "offsetx": offset} | SIZE,
        {"type": "objectgroup", "name": "things", "objects": coins},
    ]
    tile = {"tilewidth": 16, "tileheight": 16}
    return {"type": "map", "tilesets": [{"firstgid": 1} | tile], "layers": layers} | SIZE | tile


def ldtk_room(number: int) -> dict:
    grid, cells = {"__gridSize": 16, "__cWid": COLUMNS, "__cHei": ROWS}, cells_of(number)
    art = [
        {"px": [n % COLUMNS * 16, n // COLUMNS * 16], "src": [0, 0], "t": 0}
        for n, it in enumerate(cells)
        if it
    ]
    coins = [{"__identifier": "Coin", "px": [40 * n, 40], "iid": f"{number}-{n}"} for n in range(12)]
    walls = {"intGridCsv": cells, "autoLayerTiles": art, "__tilesetRelPath": "tiles.png"}
    layers = [
        {"__identifier": "Entities", "__type": "Entities", "entityInstances": coins} | grid,
        {"__identifier": "Collisions", "__type": "IntGrid"} | walls | grid,
    ]
    return {"identifier": f"R{number}", "pxWid": 16 * COLUMNS, "pxHei": 16 * ROWS, "layerInstances": layers}


def save(path: Path, content: dict) -> Path:
    path.write_text(json.dumps(content))
    return path


def tiled_world(folder: Path, spacing: int) -> Path:
    """`spacing` is in rooms, from one to the next."""
    maps = [
        {"fileName": f"{n}.tmj", "x": n % 20 * 16 * COLUMNS * spacing, "y": n // 20 * 16 * ROWS * spacing}
        for n in range(ROOMS)
    ]
    return save(folder / f"{spacing}.world", {"type": "world", "maps": maps})


def least(*works: Callable[[], object]) -> list[float]:
    """They run in rotation, so that a slow spell of the machine falls on all alike."""
    return least_of_each([timed(work) for work in works] for _ in range(TURNS))


def tick_time(level: sf.Level) -> float:
    """Of bodies that hop about the first room, so that most ticks search the cells."""
    world, chance = sf.World(level), random.Random(1)
    for _ in range(WALKERS):
        speeds = {"vx": chance.uniform(-90, 90), "restitution": 1, "senses": 0}
        world.add(chance.uniform(200, 440), chance.uniform(0, 300), 10, 10, **speeds)
    start = world.snapshot()
    return least(lambda: (world.restore(start), [world.step() for _ in range(TICKS)]))[0] / TICKS


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        maps = [save(folder / f"{n}.tmj", tiled_room(n)) for n in range(ROOMS)]
        projects = [save(folder / f"{n}.ldtk", {"levels": [ldtk_room(n)]}) for n in range(ROOMS)]
        levels = [ldtk_room(n) for n in range(ROOMS)]
        project = save(folder / "all.ldtk", {"worldLayout": "LinearHorizontal", "levels": levels})
        near, far = tiled_world(folder, 1), tiled_world(folder, 100)

        print(f"{ROOMS} rooms of {COLUMNS}x{ROWS} cells: ms of CPU, least of {TURNS}.")
        print(f"{'':<30}{'as a world':>11}{'one by one':>12}{'ratio':>7}{'sf.World':>10}")
        for label, path, parts in (
            ("Tiled", near, maps),
            ("Tiled, 100 rooms apart", far, maps),
            ("LDtk", project, projects),
        ):
            whole, apart = least(
                lambda path=path: sf.load(path, rooms=True), lambda parts=parts: [sf.load(it) for it in parts]
            )
            level = sf.load(path, rooms=True)
            [built] = least(lambda level=level: sf.World(level))
            print(f"{label:<30}{whole:11.0f}{apart:12.0f}{whole / apart:7.2f}{built:10.0f}")

        print(f"\nA tick of {WALKERS} bouncing bodies in one room: ms of CPU.")
        offset = save(folder / "offset.tmj", tiled_room(0, 16))
        places = {
            "alone": maps[0],
            "in the world": near,
            "in the world, rooms apart": far,
            "alone, layer offset a cell": offset,
        }
        for label, path in places.items():
            print(f"{label:<30}{tick_time(sf.load(path)):11.3f}")


if __name__ == "__main__":
    main()
