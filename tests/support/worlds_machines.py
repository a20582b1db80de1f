"""Random machines so plain that what they must do is known: a plough, a press, a seesaw, a cabin and so on.

Each is written upright and played any way up, with the referee's checks as well as its own.
"""

import math
import random
from collections import Counter

from support.oracle import Edge, box_of, corners, units
from support.oracle_moving import MovingReferee
from support.oracle_queries import require
from support.worlds import DIRECTIONS, Story
from support.worlds_random import UNIT, snapped, star
from support.worlds_symmetry import Image, random_symmetry

import surefoot as sf


class Rig:
    def __init__(self, rng):
        self.rng, self.grain = rng, rng.choice((1, 0.25, UNIT))
        self.lay_out(Story())

    def lay_out(self, upright):
        self.image = Image(upright, random_symmetry(self.rng))
        self.story = self.image.story
        self.referee = MovingReferee(self.story)
        self.named = self.referee.stage.named

    def do(self, *action):
        self.story.actions.append(self.image.action(self.referee.stage, *action))
        return self.referee.perform(self.story.actions[-1])

    def rect(self, name):
        return self.image.original_rect(*self.named[name].rect)

    def edge(self, name):
        """A shape's first side."""
        ends = [self.image.original_rect(*point, 0, 0)[:2] for point in self.named[name].points[:2]]
        return Edge(*[(units(x), units(y)) for x, y in ends])

    def length(self, low, high):
        return snapped(self.rng.uniform(low, high), self.grain)

    def size(self):
        return self.rng.choice((UNIT, 1, 16, self.length(1, 16), self.length(1, 16)))

    def distance(self):
        """From a unit to far more than a shape's strides can keep up with."""
        most = self.rng.choices((4 * UNIT, 4, 60, 300, 1e4, 1e6), (10, 30, 40, 18, 1, 1))[0]
        return max(UNIT, snapped(self.rng.uniform(0, most)))

    def add(self, name, *rect, **options):
        self.do(
            "add", name, *rect, {"up": self.rng.choice((*DIRECTIONS, None)), "gravity_scale": 0} | options
        )

    def bar(self, start, end, tile):
        """A line or a thin polygon named "s", whose face is on the left going from start to end."""
        (x0, y0), (x1, y1), thickness = start, end, self.rng.choice((0, UNIT, 3))
        dx, dy = (-thickness, 0) if x0 == x1 else (0, thickness)
        back = [(x1 + dx, y1 + dy), (x0 + dx, y0 + dy)] if thickness else []
        self.do("shape", "s", [start, end, *back], tile, bool(thickness))


def plough(rig):
    """A bar leaves all that were in its way flush with it. A trigger tells them that it has passed."""
    rng, far = rig.rng, rig.distance()
    tile = rng.choice((sf.Tile(), sf.Tile(one_way=sf.RIGHT), sf.Tile(solid=False, tag="saw")))
    aside = rng.choice((0, snapped(far * rng.uniform(-1, 1))))
    reach = abs(aside) + 100 if tile.solid and abs(aside) < 4000 else 100
    rig.bar((0, -reach), (0, reach), tile)
    starts = {}
    for lane in range(-2, 2):
        x = rng.choice((0, snapped(rng.uniform(0, 1.3 * far))))
        starts[f"b{lane + 2}"] = x
        rig.add(
            f"b{lane + 2}", x, lane * 20 + snapped(aside * x / far) * (reach == 100), rig.size(), rig.size()
        )
    require(rig.do("shift", "s", far, aside), "a shape with room arrives")
    ends = {name: rig.rect(name) for name in starts}
    contacts = [contact for contact in rig.do("step", None) if contact.target is rig.named["s"]]
    told = Counter((rig.referee.stage.key(contact.body), contact.kind) for contact in contacts)
    for name, start in starts.items():
        x, y, _, height = ends[name]
        if not tile.solid:
            inside = rig.named[name].inside("saw")
            expected = (start < far, start < far and not inside)
            require(
                (told[name, "enter"], told[name, "exit"]) == expected, "a trigger tells what it passes", name
            )
        elif aside - reach < y + height and y < aside + reach:
            require(x == max(start, far), "a bar leaves what it pushed flush", name, x)
        else:
            require(x > start or start >= far, "a bar pushes what it meets", name)


def press(rig):
    """A bar stops flush with a row that is against a wall, unless it is one-way."""
    rng, far, one_way = rig.rng, rig.distance(), rig.rng.choice((False, False, sf.RIGHT))
    rig.bar((0, -50), (0, 50), sf.Tile(one_way=one_way))
    x = packed = 0
    for number in range(rng.randint(1, 3)):
        x, width = x + rng.choice((0, snapped(rng.uniform(0, far / 2)))), rig.size()
        rig.add(f"b{number}", x, 0, width, 8, solid=True)
        x, packed = x + width, packed + width
    wall = x + rng.choice((0, snapped(rng.uniform(0, far / 2))))
    rig.do("shape", "wall", [(wall, -50), (wall, 50)], sf.Tile(), False)
    fits = bool(one_way) or far <= wall - packed
    require(rig.do("shift", "s", far, 0) == fits, "a shape stops only to squish")
    require(rig.edge("s").start[0] == units(far if fits else wall - packed), "a shape stops exactly flush")
    require(rig.rect("b0")[0] >= min(far, wall - packed), "a bar pushes as far as there is room")
    rig.do("step", None)


def propeller(rig):
    """However a long bar turns about its middle, bodies near that stay on their side of it."""
    rng, one_way = rig.rng, rig.rng.random() < 0.3
    half = rng.choices((60, 400, 8000), (30, 10, 1))[0]
    rig.bar((-half, 0), (half, 0), sf.Tile(one_way=one_way and sf.UP))
    for number in range(rng.randint(1, 3)):
        width, height = rig.size(), rig.size()
        x, y = rig.length(-half / 4, half / 4), rng.choice((0, rig.length(0, half / 4)))
        rig.add(f"b{number}", x, -y - height, width, height)
    names, angle = [name for name in rig.named if name != "s"], 0
    for _ in range(3):
        degrees = rng.uniform(-1, 1) * (
            rng.choices((1e-3, 3, 30, 400), (2, 6, 6, 1))[0] if half < 1e3 else 20
        )
        degrees = min(max(degrees, -70 - angle), 70 - angle) if one_way else degrees
        angle += degrees
        require(rig.do("turn", "s", degrees, 0, 0), "a shape with room arrives")
        names = [name for name in names if math.hypot(*rig.rect(name)[:2]) < half / 2]
        for name in names:
            require(
                rig.edge("s").heights(box_of(*rig.rect(name)))[0] >= 0, "never through a turning bar", name
            )


def bat(rig):
    """Nothing but another obstacle can jam a body against a convex shape, or against any that only shifts."""
    rng, is_convex = rig.rng, rig.rng.random() < 0.5
    points = star(rng, 0, 0, rng.uniform(2, 40), rng.uniform(2, 40), UNIT, 1 if is_convex else 0.2)
    closed = rng.random() < 0.6
    rig.do("shape", "s", points if closed or is_convex else points[:-1], sf.Tile(), closed or is_convex)
    rig.add("b", rig.length(-40, 40), rig.length(-40, 40), rig.size(), rig.size())
    for _ in range(0 if rig.named["b"].embedded else 5):
        (x, y, *_), corner = rig.rect("b"), [at * UNIT for at in rig.edge("s").start]
        if is_convex and rng.random() < 0.5:
            pivot = [at + rig.length(-20, 20) for at in corner]
            arrived = rig.do("turn", "s", rng.uniform(-40, 40), *pivot)
        else:
            aim = [(to - at) * 1.5 + rig.length(-8, 8) for to, at in zip((x, y), corner, strict=True)]
            arrived = rig.do("shift", "s", *(snapped(min(max(length, -80), 80)) for length in aim))
        require(arrived, "a shape with room arrives")


def tumbler(rig):
    """A line round a heap of bodies keeps them all in, whatever it drags them against."""
    rng = rig.rng
    points = star(rng, 0, 0, 30, 30, rig.grain, 0.5)
    rig.do("shape", "s", points + points[:1], sf.Tile(), False)
    rig.do("cage", "s", points, False, ["s"])
    if rng.random() < 0.5:
        rig.do("shape", "rock", star(rng, rig.length(-30, 30), 20, 40, 12, rig.grain), sf.Tile(), True)
    for number in range(rng.randint(1, 4)):
        options = {"solid": rng.random() < 0.4, "gravity_scale": 20, "step_height": rng.choice((0, 4))}
        rig.add(f"b{number}", rig.length(-12, 4), rig.length(-12, 4), rig.size(), rig.size(), **options)
        if number and rng.random() < 0.2:
            rig.do("attach", f"b{number}", "b0")
    for _ in range(5):
        left, top, width, height = rig.rect("s")
        if rng.random() < 0.5:
            degrees = rng.uniform(-1, 1) * rng.choice((1, 10, 60))
            rig.do("turn", "s", degrees, snapped(left + width / 2), snapped(top + height / 2))
        else:
            rig.do("shift", "s", *(rng.choice((-1, 0, 1)) * min(rig.distance(), 40) for _ in range(2)))
        rig.do("step", None)


def seesaw(rig):
    """A lone rider keeps its point on the surface, while that is not too steep."""
    rng, rise = rig.rng, rig.rng.choice((0, rig.length(-40, 40)))
    rig.bar((-100, -rise), (100, rise), sf.Tile(one_way=rng.choice((False, sf.UP))))
    rig.add("b", rig.length(-70, 50), -80, rig.size(), rig.size(), up=sf.UP, solid=rng.random() < 0.3)
    rig.do("move", "b", 0, 200, True, True)

    def along(side):
        """Units from the start of the surface to one of the rider's feet."""
        return math.dist(rig.edge("s").start, corners(box_of(*rig.rect("b")))[2 if side > 0 else 3])

    for _ in range(6):
        edge, (x, y, *_) = rig.edge("s"), rig.rect("b")
        tilt = math.degrees(math.atan2(edge.nx, -edge.ny))
        if rng.random() < 0.4:
            dx, dy = (rng.choice((-1, 0, 1)) * rig.distance() for _ in range(2))
            require(rig.do("shift", "s", dx, dy), "a shape with room arrives")
            require(rig.rect("b")[:2] == (x + dx, y + dy), "a rider is carried exactly", rig.rect("b"))
        else:
            degrees = min(max(rng.uniform(-1, 1) * rng.choice((1e-3, 2, 20)), -45 - tilt), 45 - tilt)
            pivot = [at * UNIT + rig.length(-100, 200) for at in edge.start]
            was = along(-(tilt or degrees))
            require(rig.do("turn", "s", degrees, *pivot), "a shape with room arrives")
            if tilt * (tilt + degrees) >= 0:  # else it changes feet
                slip = along(-(tilt or degrees)) - was
                require(abs(slip) <= 4 + 4 * abs(degrees), "a rider keeps its point on the surface", slip)
        require(rig.named["b"].floor is rig.named["s"], "a rider stays on")


def cabin(rig):
    """Four attached walls never squish what is between them, and never lose it."""
    rng, (width, height), wall = rig.rng, (rig.size(), rig.size()), rig.size()
    count, mask = rng.randint(1, 2), rng.choice((0, sf.ALL))
    across, down = (
        width + rng.choice((0, rig.length(0, 20))),
        count * height + rng.choice((0, rig.length(0, 20))),
    )
    walls = [
        (0, down, across, wall),
        (-wall, 0, wall, down),
        (across, 0, wall, down),
        (0, -wall, across, wall),
    ]
    rng.shuffle(walls)
    for number, rect in enumerate(walls):
        rig.add(f"w{number}", *rect, solid=True, mask=mask)
        if number:
            rig.do("attach", f"w{number}", f"w{rng.randrange(number)}")
    up, solid = rng.choice((sf.UP, sf.UP, *DIRECTIONS, None)), rng.random() < 0.5
    for number in range(count):
        options = {"up": up, "solid": solid, "gravity_scale": rng.choice((0, 1))}
        rig.add(f"b{number}", 0, down - height * (number + 1), width, height, **options)
    hill = not mask and rng.random() < 0.5  # which the walls go through, and those inside do not
    if hill:
        points = star(rng, rig.length(-40, 40), rng.choice((-30, down + 30)), 80, 29, rig.grain)
        rig.do("shape", "hill", points, sf.Tile(), True)
    x = y = 0
    for _ in range(6):
        dx, dy = (rng.choice((-1, 0, 1)) * min(rig.distance(), 200) for _ in range(2))
        if rng.random() < 0.5:
            contacts = rig.do("move", "w0", dx, dy, rng.random() < 0.8, True)
        else:
            rig.do("speed", "w0", dx * 60, dy * 60)
            contacts = rig.do("step", None)
        crushers = [rig.referee.stage.key(c.target)[0] for c in contacts if c.kind == "squish"]
        require(hill or "w" not in crushers, "a whole's walls squish nothing inside")
        went = rig.rect("w0")[0] - walls[0][0] - x, rig.rect("w0")[1] - walls[0][1] - y
        is_held = (solid and mask) or (hill and crushers)
        require(went == (dx, dy) or is_held, "a whole stops only to squish, or at a solid", went)
        x, y = x + went[0], y + went[1]
        for number in range(count):
            left, top, *_ = rig.rect(f"b{number}")
            require(0 <= left - x <= across - width and 0 <= top - y <= down - height, "never through a wall")


def crates(rig):
    """A row of crates goes until it is packed against a wall."""
    rng, x, room = rig.rng, 0, 0
    rig.do("shape", "floor", [(-10, 0), (500, 0)], sf.Tile(), False)
    count = rng.randint(1, 4)
    for number in range(count):
        width, height, gap = rig.size(), rig.size(), rng.choice((0, rig.length(0, 20)))
        rig.add(f"b{number}", x, -height, width, height, up=sf.UP, gravity_scale=1)
        if number in range(max(1, count - 1)) or rng.random() < 0.5:  # else the last is an ordinary body
            rig.do("crate", f"b{number}")
        x, room = x + width + gap, room + gap
    rig.do("shape", "wall", [(x, -50), (x, 0)], sf.Tile(), False)
    for _ in range(3):
        far = rig.distance()
        went = rig.do("push", "b0", far, 0)
        require(went == rig.image.vector(min(far, room), 0), "a row goes as far as there is room", went)
        room -= min(far, room)
    require(all(contact.kind != "squish" for contact in rig.do("step", None)), "a crate squishes nothing")


def pool(rig):
    """A body that goes through a block of zone cells enters once, and leaves once."""
    rng, water = rig.rng, sf.Tile(solid=False, drag=2, tag=rig.rng.choice(("", "water")))
    rig.lay_out(Story(cells={(column, row): water for column in range(2, 6) for row in range(1, 7)}))
    rig.add("b", 8, rng.choice((48, rig.length(48, 64))), rig.size(), rig.size())
    told = []
    while rig.rect("b")[0] < 96:
        dx = rng.choice((8, 16, rig.length(1, 40), 100))
        dy = rng.choice((0, 16, rig.length(0, 16))) * (1 if rig.rect("b")[1] < 56 else -1)
        told += [contact.kind for contact in rig.do("move", "b", dx, dy, rng.random() < 0.5, True)]
    require([kind for kind in told if kind != "out"] == ["enter", "exit"], "a zone has no seams", told)


MACHINES = (plough, press, propeller, bat, tumbler, seesaw, cabin, crates, pool)


def run_machine(seed, machine):
    """Returns a count of each thing that was checked."""
    rig = Rig(random.Random(seed))
    try:
        machine(rig)
    except Exception as fault:
        raise AssertionError(
            f"{machine.__name__} {seed!r}: {fault!r}, at the end of:\n\n{rig.story.script()}\n"
        ) from fault
    return rig.referee.tally
