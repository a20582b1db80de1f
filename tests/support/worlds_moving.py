"""Random stories that add attached bodies, crates, shapes that move, zones and absences to all the rest."""

import math
from dataclasses import replace

from support.worlds import DIRECTIONS
from support.worlds_random import LAYERS, UNIT, Author, snapped, tile_shape

import surefoot as sf

MOST_LAPS = 10  # the engine refuses more than 16


class MovingAuthor(Author):
    def __init__(self, rng, *, mirrorable=False):
        self.zones, self.zone_tiles = rng.choice((0, 0, 0.5)), []
        super().__init__(rng, mirrorable=mirrorable)
        self.ticks = min(max(self.ticks, 0.1), 0.6)  # a part hears of its contacts only from a tick
        if self.zones and rng.random() < 0.7:
            self.solids, self.ticks = 0, 0.6  # so that a tick can be foretold
        kinds = (self.move_shape, self.move_shape, self.change_whole, self.come_or_go, self.push)
        if mirrorable and len(set(self.story.tile_size)) > 1:
            kinds = kinds[:-1]  # a crate brakes by the height of a tile, which a transposition would change
        self.kinds = [kind for kind in kinds if rng.random() < 0.5] or [self.move_shape]
        self.parents = {}
        self.suspended, self.removed_shapes, self.removed_cells = [], [], []
        self.cage = None

    def tile(self, in_grid=False):
        rng = self.rng
        if rng.random() >= self.zones:
            tile = super().tile(in_grid)
            return replace(tile, conveyor=0) if self.zones else tile
        if len(self.zone_tiles) < 3:
            flow = rng.choice(((0, 0), (0, -90), (45, 0), (-45, 0), (rng.uniform(-900, 900), 7.5)))
            settings = {"gravity_scale": rng.choice((1, 0.25, 0, -0.5)), "drag": rng.choice((0, 3, 120))}
            self.zone_tiles.append({"flow": flow, "tag": "water", "layer": rng.choice(LAYERS), **settings})
        shape = tile_shape(rng) if in_grid and rng.random() < self.slopes / 2 else None
        return sf.Tile(solid=False, shape=shape, **rng.choice(self.zone_tiles))

    def actions(self, stage, count):
        for action in super().actions(stage, count):
            verb, name = action[:2]
            yield action
            if verb == "cage" and not action[3]:
                self.cage = name
            elif verb == "set_tile" and action[2:4] in self.removed_cells:
                self.removed_cells.remove(action[2:4])
            elif verb == "remove" and name.startswith("s"):
                self.removed_shapes.append(name)
            elif verb == "remove":
                self.parents = {part: to for part, to in self.parents.items() if name not in (part, to)}
            elif verb in ("move", "step") and self.rng.random() < 0.4:
                yield from self.rng.choice(self.kinds)(stage)

    def now_or_from_mover(self, stage, *action):
        rng = self.rng
        idle = [name for name in self.bodies if stage.named[name].mover is None]
        if idle and rng.random() < 0.25:
            yield "cue", rng.choice(idle), *action
            yield "step", None
        else:
            yield action

    def beside(self, stage, name, rect):
        """Put a body against one side of a rectangle, or near it."""
        rng, body = self.rng, stage.named[name]
        x, y = rng.choice((body.up or sf.UP, rng.choice(DIRECTIONS)))
        gap = rng.choice((0, 0, self.length(-4, 12)))
        if max(map(abs, rect)) < 1000:
            yield (
                *("teleport", name),
                rect[0] + (self.length(-4, rect[2]), rect[2] + gap, -body.width - gap)[x],
                rect[1] + (self.length(-4, rect[3]), rect[3] + gap, -body.height - gap)[y],
            )

    def move_shape(self, stage):
        rng, (width, height) = self.rng, self.story.size
        if not self.shapes:
            yield self.add_shape()
        name = rng.choice(self.shapes[:3] + [self.cage] * (self.cage is not None) + self.removed_shapes[:1])
        shape = stage.named[name]
        left, top, across, down = shape.rect
        x, y = snapped(left + across / 2), snapped(top + down / 2)
        if rng.random() < 0.4:
            body = rng.choice(self.bodies)
            yield from self.beside(stage, body, shape.rect)
            if up := stage.named[body].up:
                yield "move", body, -8 * up[0], -8 * up[1], True, True
        if not (-16 < x < width + 16 and -16 < y < height + 16) and rng.random() < 0.5:
            to_x, to_y = self.place()
            action = "shift", name, *self.within_laps(to_x - x, to_y - y)
        elif rng.random() < 0.5:
            action = "shift", name, *self.within_laps(*(min(max(d, -1e5), 1e5) for d in self.displacement()))
        else:
            pivot = rng.choice(((x, y), (x, y), rng.choice(shape.points), self.place()))
            action = "turn", name, self.angle(max(math.dist(pivot, point) for point in shape.points)), *pivot
        yield from self.now_or_from_mover(stage, *action)

    def reach(self):
        periods = [
            size for size, edge in zip(self.story.size, self.story.edges, strict=True) if edge == "wrap"
        ]
        return min(periods, default=1e6) * MOST_LAPS

    def within_laps(self, *displacement):
        return [min(max(length, -self.reach()), self.reach()) for length in displacement]

    def angle(self, radius):
        rng, kind = self.rng, self.rng.random()
        if kind < 0.1:
            degrees = rng.choice((UNIT / 16, UNIT, 1e-3))
        elif kind < 0.9:
            degrees = rng.choice((0.5, 1, rng.uniform(0, 3), rng.uniform(0, 12)))
        else:
            degrees = rng.choice((15, 30, 45, 90) if kind < 0.99 else (180, 360, 1000, 1e9 + 0.5))
        most = math.degrees(self.reach() / (2 * radius + 1))
        return (degrees if most > 720 else min(degrees, most)) * rng.choice((-1, 1))

    def hangs_from(self, name, other):
        return name == other or (name in self.parents and self.hangs_from(self.parents[name], other))

    def change_whole(self, stage):
        rng = self.rng
        name, other = rng.choice(self.bodies), rng.choice(self.bodies)
        if name in self.parents and rng.random() < 0.3:
            del self.parents[name]
            yield "detach", name
        elif len(self.bodies) < 4:
            yield self.add_body()
        elif len(self.parents) * 2 < len(self.bodies) and not self.hangs_from(other, name):
            if rng.random() < 0.8:
                yield from self.beside(stage, name, stage.named[other].rect)
            self.parents[name] = other
            yield "attach", name, other
        elif self.parents:
            part = rng.choice(list(self.parents))
            if rng.random() < 0.3 and not self.hangs_from(name, self.root_of(part)):
                yield from self.beside(stage, name, stage.named[part].rect)
            if self.root_of(part) in self.bodies:
                yield "move", self.root_of(part), *self.displacement(), rng.random() < 0.85, True

    def root_of(self, name):
        return self.root_of(self.parents[name]) if name in self.parents else name

    def push(self, stage):
        rng = self.rng
        crates = [name for name in self.bodies if isinstance(stage.named[name].mover, sf.Crate)]
        if len(crates) < rng.randint(1, 3):
            yield self.add_body()
            yield "crate", self.bodies[-1]
            return
        name = rng.choice(crates)
        if rng.random() < 0.2:
            yield from self.beside(stage, rng.choice((*crates, *self.bodies)), stage.named[name].rect)
        yield from self.now_or_from_mover(stage, "push", name, *self.displacement())

    def come_or_go(self, stage):
        rng, kind = self.rng, self.rng.randrange(8)
        if kind == 0:
            name = rng.choice(self.bodies)
            family = [each for each in self.bodies if self.hangs_from(each, name)]
            if len(family) < len(self.bodies):
                self.bodies = [each for each in self.bodies if each not in family]
                self.suspended += family
                yield "suspend", name
        elif kind < 3 and self.suspended:
            name = rng.choice(
                [each for each in self.suspended if self.parents.get(each) not in self.suspended]
            )
            self.bodies += [each for each in self.suspended if self.hangs_from(each, name)]
            self.suspended = [each for each in self.suspended if each not in self.bodies]
            yield "resume", name
        elif kind == 3 and self.removed_shapes:
            self.shapes.append(self.removed_shapes.pop(0))
            yield "put_back", self.shapes[-1]
        elif kind == 3 and self.shapes:
            self.removed_shapes.append(self.shapes.pop(0))
            yield "remove", self.removed_shapes[-1]
        elif kind == 4 and self.removed_cells:
            yield "put_cell_back", None, *self.removed_cells.pop(0)
        elif kind == 5 and self.story.cells:
            place = rng.choice(list(self.story.cells))
            if stage.world.cells_at(*place):
                self.removed_cells.append(place)
                yield "remove_cell", None, *place
