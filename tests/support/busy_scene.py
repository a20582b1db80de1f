"""One scene that uses most of the engine, and its recorded checksum. It needs nothing but Surefoot.

Run this file to check the record. When the physics is meant to change, record it again:

    python tests/support/busy_scene.py --record
"""

import re
import sys
from pathlib import Path

import surefoot as sf

RECORDED = 2173256258427534
TICKS = 600

LEVEL = r"""
##############################
#............................#
#..o.o......H====.....o.o....#
#.=====.....H........=====...#
#...........H................#
#......o....H....E.......o...#
#.P.../#\...H..#####....../#.#
#..o./###\..H.o..^...T.E./##.#
######################__>><<##
"""
RAMP = sf.Tile(shape=((0, 1), (1, 0.5), (1, 1)))
OVERHANG = sf.Tile(shape=((0, 0), (1.5, 0), (1.5, 0.5), (0, 0.5)))  # too wide for its cell


def noise(tick, salt, count):
    """A number below `count` that depends only on the arguments."""
    return ((tick * 7919 + salt * 104729 + 1) ** 3 % 1000003) % count


class Hopper(sf.Mover):
    """A user's mover, with state in a list."""

    def __init__(self, body):
        super().__init__(body)
        self.landings = []
        self.way = 1

    def update(self, dt):
        if self.body.on_wall:
            self.way = -self.way
        if self.body.on_floor:
            self.landings.append(self.body.x)
            self.body.vy = -120 - 40 * (len(self.landings) % 4)
        self.body.vx = 50 * self.way


def make_world():
    level = sf.from_text(LEVEL)
    world = sf.World(level)
    sf.Platformer(world.spawn(level.spawn, 12, 14, tag="hero"), air_jumps=1)
    sf.SurfaceRunner(world.add(340, 100, 10, 10, tag="runner"))
    sf.GridWalker(world.add(96, 16, 16, 16, tag="walker"), steps_per_second=5)
    Hopper(world.add(250, 20, 9, 9, tag="hopper"))
    for thing in level.find("enemy"):
        sf.Patrol(world.spawn(thing.feet, 14, 12, tag="enemy"))
    sf.Shuttle(world.add(20, 84, 32, 6, one_way=True), [(20, 84), (90, 70)], speed=35, pause=0.2)
    lift = sf.Shuttle(world.add(330, 110, 24, 8), [(330, 110), (330, 72), (380, 72)], speed=45, loop=True)
    world.add(24, 70, 10, 10, tag="crate", solid=True)
    world.add(200, 20, 6, 6, tag="ball", vx=133.3, restitution=0.9)
    world.add_shape([(150, 128), (175, 117.5), (190, 128)])
    world.add_shape((60, 60, 40, 40), sf.Tile(solid=False, tag="mist"))
    world.add_shape([(216, 40), (262, 40), (262, 44), (216, 44)], sf.Tile(tag="seesaw"))
    world.add_shape(
        (100, 100, 60, 28), sf.Tile(solid=False, tag="pool", flow=(-9, 0), gravity_scale=0.4, drag=2)
    )
    sf.Crate(world.add(226, 28, 12, 12, tag="box"))
    sf.Crate(world.add(70, 116, 12, 12, tag="box"))
    world.add(350, 98, 4, 12, tag="rail", solid=True, mask=0).attach(lift.body)
    return world


def play_tick(world, salt=0):
    """One tick, with input and edits that depend only on the world and `salt`. Returns the contacts."""
    tick = world.tick
    hero, runner, walker = world.bodies[:3]
    hero.mover.control(
        x=(1, 1, -1, 0.5)[noise(tick // 25, salt, 4)],
        y=noise(tick // 15, salt + 1, 3) - 1,
        jump=noise(tick // 9, salt + 2, 2),
    )
    runner.mover.control(x=noise(tick // 50, salt + 3, 3) - 1, jump=noise(tick // 12, salt, 5) == 0)
    walker.mover.control(noise(tick // 20, salt + 4, 3) - 1, noise(tick // 30, salt + 5, 3) - 1)
    _edit(world, hero, salt)
    world.shapes[2].turn(0.7 if (tick + 20) // 40 % 2 else -0.7, (239, 42))
    contacts = world.step()
    for contact in contacts:
        if contact.kind == "enter" and contact.tag == "coin":
            world.remove(contact.target)
        elif contact.body.tag == "shot" and contact.kind == "hit":
            world.remove(contact.body)
        elif contact.body is hero and contact.kind == "enter" and contact.tag == "hazard":
            hero.teleport(feet=world.level.spawn)
    return contacts


def _edit(world, hero, salt):
    tick = world.tick
    event, column = noise(tick, salt + 6, 60), 2 + noise(tick, salt + 7, 26)
    if event < 3:
        shot = world.add(*hero.center, 3, 3, tag="shot", ignore=hero)
        sf.Projectile(shot, velocity=(310.7 * hero.mover.facing, -90), arc=True, lifetime=1)
    elif event < 6:
        tiles = ("coin", RAMP, "solid", None, OVERHANG, "one_way")
        world.set_tile(column, 4 + noise(tick, salt, 2), tiles[noise(tick, salt + 8, 6)])
    elif event == 6:
        world.add_shape((column * 16, 50, 20.25, 5), "hazard" if column % 2 else "solid")
    elif event == 7 and len(world.shapes) > 4:
        world.remove(world.shapes[4])
    elif event == 8:
        hero.resize(12, 22 - hero.height)
    elif event == 9:
        world.bodies[7].move(1.5, 0)  # a lift, so that others are owed contacts between ticks
    elif event == 10:
        world.gravity = 800 + 10 * column


def seen(world, contacts=()):
    """What a game can observe, found without the checksum."""
    bodies = [
        (b.id, b.rect, b.vx, b.vy, b.embedded, b.on_floor, [(c.kind, c.tag) for c in b.touching()])
        for b in world.bodies
    ]
    events = [(c.kind, c.body.id, c.tag, c.point, c.normal, c.velocity, c.from_above) for c in contacts]
    return world.tick, bodies, events, [shape.rect for shape in world.shapes]


def final_checksum():
    """Every tick's checksum counts, so a difference cannot heal unseen."""
    world, total = make_world(), 0
    for _ in range(TICKS):
        play_tick(world)
        total = (total * 31 + world.checksum()) % 2**53
    return total


def main(arguments):
    found = final_checksum()
    if arguments == ["--record"]:
        path = Path(__file__)
        path.write_text(re.sub(r"(?m)^RECORDED = \d+", f"RECORDED = {found}", path.read_text()))
    elif found != RECORDED:
        raise SystemExit(f"the busy scene's checksum is {found}, but {RECORDED} is recorded")
    build = "compiled" if sf.COMPILED else "pure"
    print(f"checksum {found} on Python {sys.version.split()[0]}, {sys.platform}, {build}")


if __name__ == "__main__":
    main(sys.argv[1:])
