"""Random stories that mix every feature. Lengths favour the whole pixels and cells at which ties happen."""

import math

from support.worlds import DIRECTIONS, Story

import surefoot as sf

UNIT = 1 / 65536
TILE_SIZES = ((16, 16), (16, 16), (16, 16), (8, 8), (16, 8), (10, 24), (7, 5), (32, 32))
EDGES = ("open", "solid", "solid", "wrap")
MASKS = (sf.ALL, sf.ALL, sf.ALL, sf.ALL, 1, 2, 3, 0)
LAYERS = (1, 1, 1, 1, 2, 3, 4)
EVERY_LAYER = 7


def snapped(px, grain=UNIT):
    return round(px / grain) * grain


def star(rng, x, y, reach_x, reach_y, grain, nearest=0.2):
    """A simple polygon round a point, concave unless `nearest` is 1."""
    while True:
        count, turn = rng.choice((3, 4, 4, 5, 7, 12)), rng.choice((0, 0.5, rng.random()))
        jitter = rng.choice((0, 0.4))
        points = []
        for corner in range(count):
            angle = (corner + turn + rng.random() * jitter) / count * math.tau
            far = rng.uniform(nearest, 1)
            across, down = reach_x * far * math.cos(angle), reach_y * far * math.sin(angle)
            points.append((x + snapped(across, grain), y + snapped(down, grain)))
        sides = zip(points, points[1:] + points[:1], strict=True)
        if all((ax - x) * (by - y) > (bx - x) * (ay - y) for (ax, ay), (bx, by) in sides):
            return points
        grain = max(UNIT, grain / 2)


def tile_shape(rng):
    kind = rng.random()
    if kind < 0.4:
        points = [(0, 1), (1, 0), (1, 1)]
    elif kind < 0.75:
        grain = rng.choice((0.5, 0.25, 1 / 1024))
        low, high = snapped(rng.random() * 0.7, grain), snapped(rng.random(), grain)
        points = list(dict.fromkeys([(0, low), (1, high), (1, 1), (0, 1)]))
    else:
        points = star(rng, 0.5, 0.5, 0.5, 0.5, rng.choice((0.25, 1 / 16, 1 / 1024)))
    for _ in range(rng.randrange(4)):
        points = [(1 - y, x) for x, y in points]
    return [(1 - x, y) for x, y in points] if rng.random() < 0.5 else points


class Author:
    """Writes a story an action at a time, looking at the stage to keep the bodies busy."""

    def __init__(self, rng, *, mirrorable=False):
        self.rng = rng
        self.mirrorable = (
            mirrorable  # a conveyor's direction, and the world's end, do not mirror with a level
        )
        self.slopes, self.one_ways = rng.choice((0, 0.5, 0.5, 0.9)), rng.choice((0, 0.15, 0.5))
        self.solids, self.ticks = rng.choice((0, 0, 0.3, 0.7)), rng.choice((0, 0.1, 0.6, 1))
        self.grains = rng.choice(((1,), (4, 1), (4, 1, 0.25, UNIT), (UNIT,)))
        self.up = rng.choice((sf.UP, *DIRECTIONS, None))
        self.count = 0
        self.bodies, self.shapes = [], []
        self.story = story = Story(columns=rng.randint(4, 9), rows=rng.randint(4, 9))
        if rng.random() < 0.85:
            story.tile_size = rng.choice(TILE_SIZES)
            story.edges = (rng.choice(EDGES), rng.choice(EDGES))
            palette = [self.tile(in_grid=True) for _ in range(rng.randint(1, 8))]
            filled = rng.choice((0.05, 0.2, 0.35))
            places = [(column, row) for column in range(story.columns) for row in range(story.rows)]
            story.cells = {place: rng.choice(palette) for place in places if rng.random() < filled}

    def name(self, letter):
        self.count += 1
        return f"{letter}{self.count}"

    def tile(self, in_grid=False):
        rng = self.rng
        settings = {"layer": rng.choice(LAYERS)}
        if in_grid and rng.random() < self.slopes:
            settings["shape"] = tile_shape(rng)
        if rng.random() < 0.15:
            return sf.Tile(solid=False, tag="coin", **settings)
        if rng.random() < self.one_ways:
            settings["one_way"] = self.face()
        if rng.random() < 0.05:
            settings["spring_height"] = 30
        if rng.random() < 0.05 and not self.mirrorable:
            settings["conveyor"] = rng.choice((-60, 200))
        return sf.Tile(**settings)

    def face(self):
        return self.rng.choice((self.up or sf.UP, self.rng.choice(DIRECTIONS)))

    def length(self, low, high):
        rng = self.rng
        return snapped(low + (high - low) * rng.random(), rng.choice(self.grains))

    def place(self):
        rng, story = self.rng, self.story
        if rng.random() < 0.3:
            width, height = story.tile_size
            return rng.randrange(story.columns) * width, rng.randrange(story.rows) * height
        return self.length(0, story.size[0]), self.length(0, story.size[1])

    def size(self):
        rng, (width, height) = self.rng, self.story.tile_size
        kind = rng.random()
        if kind < 0.25:
            return width * rng.choice((1, 1, 0.5, 2)), height * rng.choice((1, 1, 0.5, 2))
        if kind < 0.32:
            return rng.choice((1, 1, 2 * UNIT)), rng.choice((1, 1, 2 * UNIT))
        most = 2.5 if kind < 0.45 else 1
        return tuple(max(1, snapped(self.length(1, side * most), 2 * UNIT)) for side in (width, height))

    def displacement(self):
        rng, story = self.rng, self.story
        kind, tile = rng.random(), story.tile_size[0]
        if kind < 0.04:
            return rng.randint(-3, 3) * UNIT, rng.randint(-3, 3) * UNIT
        reach = tile / 2 if kind < 0.5 else tile * 2 if kind < 0.93 else tile * 8
        dx, dy = self.length(-reach, reach), self.length(-reach, reach)
        if kind > 0.997:
            if "wrap" in story.edges:
                dx, dy = snapped(dx / reach * story.size[0] * 4), snapped(dy / reach * story.size[1] * 4)
            else:
                scales = (1, 30) if self.mirrorable else (1, 30, 2**17, 1e28)
                dx, dy = dx * rng.choice(scales), dy * rng.choice(scales)
        way = rng.random()
        if way < 0.5:
            return (dx, 0) if way < 0.25 else (0, dy)
        return (dx, math.copysign(dx, dy)) if way < 0.6 and kind <= 0.997 else (dx, dy)

    def add_body(self):
        rng = self.rng
        options = {
            "up": self.up if rng.random() < 0.8 else rng.choice((*DIRECTIONS, None)),
            "layer": rng.choice(LAYERS),
            "mask": rng.choice(MASKS),
            "senses": rng.choice((sf.ALL, sf.ALL, 1, 0, 0)),
            "step_height": rng.choice((0, 0, 0, 2, 4.5, self.story.tile_size[1])),
            "max_slope": rng.choice((50, 50, 50, 45, 30, 0, 70, 89)),
            "restitution": rng.choice((0, 0, 0, 0.5, 1)),
            "gravity_scale": rng.choice((1, 1, 1, 0, 5)),
            "max_fall": 400,
        }
        if rng.random() < self.solids:
            options["solid"] = True
            if rng.random() < self.one_ways:
                options["one_way"] = self.face()
            if rng.random() < 0.4:
                options |= {"mask": 0, "gravity_scale": 0}
        self.bodies.append(self.name("b"))
        return "add", self.bodies[-1], *self.place(), *self.size(), options

    def add_shape(self):
        rng, (x, y), tile = self.rng, self.place(), self.story.tile_size[0]
        closed = rng.random() < 0.5
        if rng.random() >= self.slopes:
            width, height = self.size()
            points = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
        else:
            reach = rng.uniform(0.5, 3) * tile, rng.uniform(0.5, 3) * tile
            points = star(rng, x, y, *reach, rng.choice(self.grains))
        if not closed:
            points = points[: rng.randint(2, len(points))]
        self.shapes.append(self.name("s"))
        return "shape", self.shapes[-1], points, self.tile(), closed

    def add_cage(self):
        """A line with no thickness round the middle, which shows at once if anything gets through."""
        rng, (width, height) = self.rng, self.story.size
        one_way = rng.random() < 0.4
        grain = UNIT if one_way else rng.choice(self.grains)
        points = star(rng, width / 2, height / 2, width / 2 - 2, height / 2 - 2, grain, 1 if one_way else 0.5)
        if one_way:
            for (x0, y0), (x1, y1) in zip(points, points[1:] + points[:1], strict=True):
                inward = max(DIRECTIONS, key=lambda way: way[0] * (y0 - y1) + way[1] * (x1 - x0))
                tile = sf.Tile(one_way=inward, layer=EVERY_LAYER)
                yield "shape", self.name("s"), [(x0, y0), (x1, y1)], tile, False
            sides = [f"s{self.count - back}" for back in range(len(points))]
        else:
            sides = [self.name("s")]
            yield "shape", sides[0], points + points[:1], sf.Tile(layer=EVERY_LAYER), False
        yield "cage", sides[0], points, one_way, sides

    def actions(self, stage, count):
        rng = self.rng
        if rng.random() < 0.5:
            yield from self.add_cage()
        for _ in range(rng.choice((0, 1, 3, 6)) + (4 if self.story.cells is None else 0)):
            yield self.add_shape()
        for _ in range(rng.randint(2, 7) if self.solids else rng.randint(1, 3)):
            yield self.add_body()
        width, height = self.story.size
        for _ in range(count):
            name = rng.choice(self.bodies)
            body, kind = stage.named[name], rng.random()
            if body.embedded or not (-32 < body.x < width + 32 and -32 < body.y < height + 32):
                if rng.random() < 0.5:
                    yield "teleport", name, *self.place()
                    continue
            if kind < 0.06:
                yield self.change(name, stage) if kind < 0.04 else self.question()
            elif rng.random() >= self.ticks:
                yield "move", name, *self.displacement(), rng.random() < 0.85, rng.random() < 0.9
            elif kind < (0.15 if self.ticks == 1 else 0.3):
                dx, dy = self.displacement()
                pace = rng.choice((3.75, 15) if self.ticks == 1 else (15, 60))
                yield "speed", name, dx * pace, dy * pace
            else:
                yield "step", None

    def change(self, name, stage):
        rng, story = self.rng, self.story
        kind = rng.randrange(12)
        if kind < 2 and story.cells is not None:
            tile = rng.choice((None, self.tile(in_grid=True)))
            return "set_tile", None, rng.randrange(story.columns), rng.randrange(story.rows), tile
        if kind == 2:
            return "resize", name, *self.size()
        if kind == 3:
            return "drop", name
        if kind == 4:
            if len(self.bodies) > rng.randint(1, 6):
                self.bodies.remove(name)
                return "remove", name
            return self.add_body()
        if kind == 5:
            if len(self.shapes) > rng.randint(0, 6):
                return "remove", self.shapes.pop(rng.randrange(len(self.shapes)))
            return self.add_shape()
        if kind == 6:
            changes = [("mask", rng.choice(MASKS)), ("layer", rng.choice(LAYERS)), ("up", self.face())]
            return "set", name, *rng.choice([*changes, ("solid", rng.random() < self.solids)])
        if kind == 7 and rng.random() < 0.3:
            return "ignore", name, rng.choice(self.bodies)
        if kind > 8:  # onto another body, to make riders and stacks
            under, body = stage.named[rng.choice(self.bodies)], stage.named[name]
            x, y = body.up or sf.UP
            if max(abs(under.x), abs(under.y)) < 1000:
                return (
                    *("teleport", name),
                    under.x + (self.length(-4, 4), under.width, -body.width)[x],
                    under.y + (self.length(-4, 4), under.height, -body.height)[y],
                )
        return "teleport", name, *self.place()

    def question(self):
        rng, (x, y), (dx, dy) = self.rng, self.place(), self.displacement()
        mask = rng.choice(MASKS[:-1])
        return rng.choice(
            (
                ("query", None, x, y, *self.size(), mask),
                ("boxcast", None, x, y, *self.size(), dx, dy, mask),
                ("raycast", None, x, y, *self.place(), mask),
            )
        )
