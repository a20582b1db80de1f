"""Times pushing and heaping at one size and at ten times that, to show that neither has a cliff."""

import time
from collections.abc import Callable

from report import markdown

import surefoot as sf

ROUNDS = 5
TICKS = 10


def pressed_to_a_roof(count: int) -> Callable[[], object]:
    """A pyramid, so that each crate presses on two more."""
    rows = round((2 * count + 0.25) ** 0.5 - 0.5)
    world = sf.World()
    world.add_shape((0, -16 * rows - 16, 16 * rows, 16))
    sf.Shuttle(world.add(0, 0, 16 * rows, 8), [(0, 0), (0, -300)], speed=60)
    for row in range(rows):
        for column in range(rows - row):
            sf.Crate(world.add(16 * column + 8 * row, -16 * (row + 1), 16, 16))
    return world.step


def riding_a_lift(count: int) -> Callable[[], object]:
    world = sf.World()
    sf.Shuttle(world.add(0, 0, 16 * count // 5, 8), [(0, 0), (3000, -3000)], speed=60)
    for number in range(count):
        sf.Crate(world.add(number // 5 * 16, -16 * (number % 5 + 1), 16, 16))
    return world.step


def pushed_in_a_row(count: int) -> Callable[[], object]:
    world = sf.World()
    world.add_shape((-16, 0, 16 * count + 200, 16))
    for number in range(count):
        sf.Crate(world.add(16 * number, -16, 16, 16))
    sf.Platformer(world.add(-12, -14, 12, 14)).control(x=1)
    return world.step


def on_a_seesaw(count: int) -> Callable[[], object]:
    world = sf.World()
    seesaw = world.add_shape((-10 * count, 0, 20 * count, 8))
    for number in range(count):
        sf.Crate(world.add(20 * number - 10 * count, -16, 16, 16))
    return lambda: (seesaw.turn(10 / count, (0, 0)), world.step())


def added_at_one_point(count: int) -> Callable[[], object]:
    def heap() -> None:
        world = sf.World(sf.from_text(["." * 20] * 19 + ["#" * 20]))
        for _ in range(count):
            world.add(100, 290, 8, 8, solid=True)

    return heap


SCENES = [
    ("A tick: a lift presses crates against a roof", pressed_to_a_roof, 136),
    ("A tick: stacks of five ride a lift", riding_a_lift, 50),
    ("A tick: a hero pushes a row", pushed_in_a_row, 20),
    ("A tick: crates ride a seesaw", on_a_seesaw, 20),
    ("Adding solids at one point", added_at_one_point, 60),
]


def cost(make: Callable[[int], Callable[[], object]], count: int) -> float:
    """The least ms of CPU for one call."""
    least = float("inf")
    for _ in range(ROUNDS):
        call = make(count)
        start = time.process_time()
        for _ in range(TICKS):
            call()
        least = min(least, (time.process_time() - start) / TICKS * 1e3)
    return least


def main() -> None:
    rows = []
    for name, make, count in SCENES:
        few, many = cost(make, count), cost(make, 10 * count)
        rows.append([name, str(count), f"{few:.2f}", f"{many:.2f}", f"{many / few:.0f}x"])
    print(markdown(["Scene", "Bodies", "ms", "With ten times as many, ms", "Ratio"], rows))


if __name__ == "__main__":
    main()
