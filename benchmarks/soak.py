"""Watches the memory of a busy world for a million ticks, with bodies, shapes and tiles coming and going."""

import argparse
import gc
import random
import sys
from collections import Counter, deque

from report import markdown, write_section

import surefoot as sf

LEVEL = r"""
#..............................#
#..............................#
#....====......ooo......====...#
#..............###.............#
#..H......................^^...#
#..H.../##\..........T..#####..#
#..H../####\....>>>.###........#
#############..#################
"""
CROWD = 20  # bodies at once, beside the lift
READINGS = 5
GROWTH_ALLOWED = 0.02  # what is alive differs a little from one reading to the next


class Churn:
    def __init__(self) -> None:
        self.chance = random.Random(1)
        self.world = sf.World(sf.from_text(LEVEL))
        sf.Shuttle(self.world.add(200, 96, 40, 6), [(200, 96), (200, 30)], speed=40)
        self.bodies: deque[sf.Body] = deque()
        self.shape = self.world.add_shape((300, 20, 20, 20), "hazard")
        self.added = 0
        self.contacts: Counter[str] = Counter()

    def tick(self) -> None:
        world = self.world
        if world.tick % 5 == 0:
            self.add_body()
        if world.tick % 50 == 0:
            world.set_tile(self.chance.randrange(14, 19), 2, self.chance.choice(("coin", "solid", "empty")))
            world.remove(self.shape)
            self.shape = world.add_shape((self.chance.uniform(20, 480), 20, 20, 20), "hazard")
        if world.tick % 1000 == 0:
            world.restore(world.snapshot())
        for contact in world.step():
            self.contacts[contact.kind] += 1
            if contact.kind == "out":
                world.remove(contact.body)
            elif contact.tag == "coin":
                world.remove(contact.target)

    def add_body(self) -> None:
        chance = self.chance
        body = self.world.add(chance.uniform(16, 480), chance.uniform(0, 60), 12, 14)
        speed, kind = chance.uniform(-200, 200), self.added % 4
        if kind == 0:
            sf.Patrol(body, speed=speed)
        elif kind == 1:
            sf.Platformer(body).control(x=speed / 200, jump=True)
        elif kind == 2:
            sf.Projectile(body, velocity=(3 * speed, chance.uniform(-200, 200)))
        else:
            body.solid, body.vx = True, speed
        self.added += 1
        self.bodies.append(body)
        if len(self.bodies) > CROWD:
            self.world.remove(self.bodies.popleft())


def memory(root: object) -> int:
    """The bytes of data that the root leads to. A list that grows shows here, not in a block count."""
    seen, waiting, size = {id(root)}, [root], 0
    while waiting:
        thing = waiting.pop()
        size += sys.getsizeof(thing)
        for part in gc.get_referents(thing):
            if id(part) not in seen and not callable(part):
                seen.add(id(part))
                waiting.append(part)
    return size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ticks", type=int, default=1_000_000, help="default: %(default)s")
    parser.add_argument("--write-docs", action="store_true", help="put the results in docs/performance.md")
    options = parser.parse_args()
    churn, readings = Churn(), []
    for _ in range(READINGS):
        for _ in range(options.ticks // READINGS):
            churn.tick()
        gc.collect()
        counts = churn.world.tick, churn.added, churn.contacts.total()
        readings.append((*counts, memory(churn.world) // 1000, sys.getallocatedblocks()))
    headings = ["Ticks", "Bodies added", "Contacts", "kB in the world", "Blocks in the whole process"]
    table = markdown(headings, [[f"{number:,}" for number in reading] for reading in readings])
    print(table)
    (*_, first_size, first_blocks), (*_, size, blocks) = readings[0], readings[-1]
    if size > 1.5 * first_size or blocks > (1 + GROWTH_ALLOWED) * first_blocks:
        raise SystemExit("Memory grew.")
    if options.write_docs:
        write_section("soak", table)


if __name__ == "__main__":
    main()
