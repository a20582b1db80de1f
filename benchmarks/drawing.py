"""Times `LevelView`: against plain blits, after a change, and with ten times as much out of view.

Each frame is timed in CPU ms and taken as the least of five rounds. A figure is the mean of those frames.
"""

import json
import math
import os
import random
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame
from report import markdown
from timing import least_of_each, timed

import surefoot as sf
from surefoot import view

ROUNDS = 5
FRAMES = 240
TILE = 16
COLUMNS, ROWS = 200, 60
SPEED = 3  # px a frame, which is a fast run
SCREENS = [((640, 360), 2), ((1280, 720), 2), ((1280, 720), 4)]
SKY = "#7cc4f2"

Grid = list[list[int]]  # 0 is empty, and the rest count from the first image
Frame = Callable[[int], object]  # draws the frame of that number


def ground_at(column: int) -> int:
    return round(ROWS / 2 + 2 + 2 * math.sin(column / 5) + math.sin(column / 2.3))


def grid_of(cell: Callable[[int, int], int]) -> Grid:
    """`cell` takes a column, and how many rows it is below the ground."""
    return [[cell(column, row - ground_at(column)) for column in range(COLUMNS)] for row in range(ROWS)]


def art_level(folder: Path) -> tuple[sf.Level, list[Grid], list[pygame.Surface]]:
    """A full backdrop and the ground, which are opaque, and plants and coins, which are not."""
    dice, sheet = random.Random(1), pygame.Surface((24 * TILE, TILE), pygame.SRCALPHA)
    for number in range(24):
        color, area = [dice.randrange(256) for _ in range(3)], (number * TILE, 0, TILE, TILE)
        (pygame.draw.rect if number < 16 else pygame.draw.ellipse)(sheet, color, area)
    pygame.image.save(sheet, folder / "tiles.png")
    grids = {
        "background": grid_of(lambda column, depth: dice.randint(1, 8)),
        "ground": grid_of(lambda column, depth: dice.randint(9, 16) * (depth >= 0)),
        "decor": grid_of(lambda column, depth: dice.randint(17, 23) * (depth < 0 and dice.random() < 0.15)),
        "coins": grid_of(lambda column, depth: 24 * (depth == -3 and column % 8 < 4)),
    }
    size, cell = {"width": COLUMNS, "height": ROWS}, {"tilewidth": TILE, "tileheight": TILE}
    layers = [
        {"type": "tilelayer", "name": name, "data": [gid for row in grid for gid in row], **size}
        for name, grid in grids.items()
    ]
    tileset = {"firstgid": 1, "name": "tiles", "image": "tiles.png", "columns": 24, "tilecount": 24, **cell}
    document = {"type": "map", "backgroundcolor": SKY, "layers": layers, "tilesets": [tileset]}
    (folder / "map.json").write_text(json.dumps(document | size | cell))
    images = [sheet.subsurface(number * TILE, 0, TILE, TILE) for number in range(24)]
    return sf.load(folder / "map.json"), list(grids.values()), images


def text_level() -> tuple[sf.Level, list[Grid], list[pygame.Surface]]:
    """Plain blits get one still image for each symbol, and a sky of one colour."""
    symbols = ".#o=^"

    def cell(column: int, depth: int) -> int:
        above = {-5: 2 * (column % 8 < 4), -4: 3 * (column % 16 < 4), -1: 4 * (column % 23 == 0)}
        return 1 if depth >= 0 else above.get(depth, 0)

    grid, images = grid_of(cell), [pygame.Surface((TILE, TILE), pygame.SRCALPHA) for _ in symbols[1:]]
    for symbol, image in zip(symbols[1:], images, strict=True):
        image.fill("brown" if symbol == "#" else (0, 0, 0, 0))
        view.LevelView(sf.from_text(symbol)).draw(image, sky=False)
    return sf.from_text(["".join(symbols[code] for code in row) for row in grid]), [grid], images


def center_at(frame: int) -> tuple[float, float]:
    return 400 + SPEED * frame, ROWS * TILE / 2 + 24 * math.sin(frame / 20)


def plain_blits(
    screen: pygame.Surface, zoom: int, grids: list[Grid], art: list[pygame.Surface], fast: bool
) -> Frame:
    """The loop that a game would have of its own, with `fblits` or with `blits`."""
    side, (width, height), images = TILE * zoom, screen.get_size(), [None]
    for image in art:
        is_opaque = pygame.mask.from_surface(image, 254).count() == TILE * TILE
        scaled = pygame.transform.scale(image, (side, side))
        images.append(scaled.convert() if is_opaque else scaled.convert_alpha())
    blit, sky = screen.fblits if fast else partial(screen.blits, doreturn=False), pygame.Color(SKY)

    def frame(number: int) -> None:
        x, y = center_at(number)
        left, top = round(x * zoom - width / 2), round(y * zoom - height / 2)
        first, end = left // side, (left + width - 1) // side + 1
        rows = range(top // side, (top + height - 1) // side + 1)
        screen.fill(sky)
        for grid in grids:
            blit(
                [
                    (images[code], (column * side - left, row * side - top))
                    for row in rows
                    for column, code in enumerate(grid[row][first:end], first)
                    if code
                ]
            )

    return frame


def level_view(screen: pygame.Surface, zoom: int, world: sf.World) -> Frame:
    terrain, camera = view.LevelView(world), view.Camera(screen.get_size(), zoom=zoom)

    def frame(number: int) -> None:
        camera.center = center_at(number)
        terrain.draw(screen, camera)

    return frame


def scroll(frame: Frame, between: Callable[[], object] = lambda: None) -> list[float]:
    """The ms of each frame but the first. A new view meets new ground all the way."""
    frame(0)
    return [(between(), timed(frame, number))[1] for number in range(1, FRAMES)]


def against_plain_blits(levels: dict[str, tuple[sf.Level, list[Grid], list[pygame.Surface]]]) -> str:
    rows = []
    for name, (level, grids, art) in levels.items():
        for size, zoom in SCREENS:
            screen, ours, loops = pygame.display.set_mode(size), [], {False: [], True: []}
            for _ in range(ROUNDS):
                world = sf.World(level)
                ours.append(scroll(level_view(screen, zoom, world), world.step))
                for fast, rounds in loops.items():
                    rounds.append(scroll(plain_blits(screen, zoom, grids, art, fast)))
            plain = min(statistics.mean(least_of_each(rounds)) for rounds in loops.values())
            times = least_of_each(ours)
            mean = statistics.mean(times)
            figures = [f"{plain:.2f}", f"{mean:.2f}", f"{plain / mean:.2f}x", f"{max(times):.2f}"]
            rows.append([name, f"{size[0]}x{size[1]}, zoom {zoom}", *figures])
    return markdown(
        ["Level", "Screen", "Plain blits, ms", "LevelView, ms", "Speed", "Slowest frame, ms"], rows
    )


def take_a_coin(world: sf.World, column: int) -> None:
    world.remove(next(it for it in world.query(column * TILE, 0, 8 * TILE, ROWS * TILE) if it.tag == "coin"))


def restore_after_digging(world: sf.World, column: int, draw: Callable[[], object]) -> None:
    saved = world.snapshot()
    for across in range(column % 10, COLUMNS, 10):
        world.set_tile(across, ground_at(across), None)
    draw()
    world.restore(saved)


def remove_a_shape(world: sf.World, column: int, draw: Callable[[], object]) -> None:
    shape = world.add_shape((column * TILE, ROWS * TILE / 2, 40, 8))
    draw()
    world.remove(shape)


CHANGES = {
    "A coin is taken": lambda world, column, _: take_a_coin(world, column),
    "Ground is dug out": lambda world, column, _: world.set_tile(column, ground_at(column), None),
    "Ground is built": lambda world, column, _: world.set_tile(column, ground_at(column) - 1, "solid"),
    "A shape is added": lambda world, column, _: world.add_shape((column * TILE, ROWS * TILE / 2, 40, 8)),
    "A shape is removed": remove_a_shape,
    "A restore undoes 20 changes": restore_after_digging,
}


def after_a_change(levels: dict[str, tuple[sf.Level, list[Grid], list[pygame.Surface]]]) -> str:
    """The camera is still, which makes the ordinary frame its cheapest."""
    screen, rows = pygame.display.set_mode((1280, 720)), []
    for name, (level, _, _) in levels.items():
        for what, change in CHANGES.items():
            ordinary, changed = [], []
            for _ in range(ROUNDS):
                world = sf.World(level)
                draw = partial(level_view(screen, 2, world), 0)
                draw()
                ordinary.append([timed(draw) for _ in range(12)])
                changed.append([(change(world, column, draw), timed(draw))[1] for column in range(8, 32, 2)])
            before, after = statistics.mean(least_of_each(ordinary)), statistics.mean(least_of_each(changed))
            rows.append([name, what, f"{before:.2f}", f"{after:.2f}", f"{after / before:.1f}x"])
    return markdown(["Level", "Change", "An ordinary frame, ms", "The frame after, ms", "Ratio"], rows)


def hill(count: int, closed: bool = False, degrees: float = 0) -> sf.World:
    world, points = sf.World(), [(8 * number, 100 + 20 * math.sin(number / 9)) for number in range(count)]
    shape = world.add_shape(points + [(8 * count, 400), (0, 400)] * closed, closed=closed)
    shape.turn(degrees, (160, 100))
    return world


def far_places(count: int) -> list[tuple[int, int]]:
    """After one that is in view."""
    return [(160, 90)] + [(1600 + number % 100 * 32, number // 100 * 32) for number in range(count)]


def shapes(count: int, moved: bool = False) -> sf.World:
    world = sf.World()
    for x, y in far_places(count):
        world.add_shape((x, y, 16, 16)).move(0, int(moved))
    return world


def level_of(symbol: str, count: int) -> sf.Level:
    rows = [["."] * 300 for _ in range(120)]
    for x, y in far_places(count):
        rows[y // TILE][x // TILE] = symbol
    rows[-1][0] = "P"
    return sf.from_text(["".join(row) for row in rows])


def tiles_set(count: int) -> sf.World:
    world = sf.World(level_of("o", count))
    for x, y in far_places(count):
        world.set_tile(x // TILE, y // TILE, "solid")
    return world


def lifts(count: int) -> sf.World:
    world = sf.World()
    for x, y in far_places(count):
        sf.Shuttle(world.add(x, y, 16, 8), [(x, y), (x + 8, y + 16)], speed=30)
    return world


def drawing(
    make: Callable[..., object], world: Callable[[int], sf.World]
) -> Callable[[int], Callable[..., object]]:
    return lambda count: make(world(count)).draw


def one_more_change(count: int) -> Callable[..., object]:
    world, tiles = tiles_set(count), cycle(["solid", None])
    terrain = view.LevelView(world)
    return lambda screen, camera: (world.set_tile(12, 4, next(tiles)), terrain.draw(screen, camera))


def enemies(count: int) -> Callable[..., object]:
    scene = view.StockScene(level_of("E", count))
    return lambda screen, camera: scene.draw(view.Pen(screen, camera))


COLLISIONS = partial(view.LevelView, collisions=True)
FAR = [
    ("Corners of a polyline", drawing(view.LevelView, hill), 500),
    ("Corners of a polygon", drawing(view.LevelView, partial(hill, closed=True)), 300),
    ("Corners of a polyline that has turned", drawing(view.LevelView, partial(hill, degrees=0.01)), 500),
    ("Corners of a polyline, with `collisions=True`", drawing(COLLISIONS, hill), 500),
    ("Shapes", drawing(view.LevelView, shapes), 300),
    ("Shapes that have moved", drawing(view.LevelView, partial(shapes, moved=True)), 300),
    ("Tiles that have been set", drawing(view.LevelView, tiles_set), 500),
    ("Tiles that have been set, with a change on each frame", one_more_change, 500),
    ("The level's crates", drawing(view.LevelView, lambda count: sf.World(level_of("B", count))), 200),
    ("Corners of a polyline, in the overlay", drawing(view.Overlay, hill), 500),
    ("Lifts, in the overlay", drawing(view.Overlay, lifts), 200),
    ("Enemies, in the stock scene", enemies, 200),
]


def out_of_view() -> str:
    screen, camera, rows = pygame.display.set_mode((640, 360)), view.Camera((640, 360), zoom=2), []

    def cost(draw: Callable[..., object]) -> float:
        def frame(number: int) -> float:
            camera.center = 160 + SPEED * number, 90
            return timed(draw, screen, camera)

        return statistics.mean(
            least_of_each([[frame(number) for number in range(20)] for _ in range(ROUNDS)])
        )

    for name, make, count in FAR:
        few, many = cost(make(count)), cost(make(10 * count))
        rows.append([name, str(count), f"{few:.2f}", f"{many:.2f}", f"{many / few:.1f}x"])
    return markdown(["Mostly out of view", "How many", "ms", "With ten times as many, ms", "Ratio"], rows)


def main() -> None:
    pygame.display.init()
    with tempfile.TemporaryDirectory() as folder:
        levels = {"Tile art, four layers": art_level(Path(folder)), "Text, drawn flat": text_level()}
        print(against_plain_blits(levels), after_a_change(levels), out_of_view(), sep="\n\n")


if __name__ == "__main__":
    main()
