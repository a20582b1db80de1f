"""The oracle's own record of what is in a world, kept from the story and from where bodies say they are."""

from support.oracle import UNIT, Thing, box_of, corners, overlaps, units
from support.oracle_zones import is_zone, zone_place

WORLD_END = 2**24 * UNIT
WHOLE_CELL = ((0, 0), (1, 0), (1, 1), (0, 1))


def face_of(one_way):
    return (0, -1) if one_way is True else one_way or None


def in_units(points):
    return [(units(x), units(y)) for x, y in points]


def thing_of(key, points, tile, closed, rank):
    face = face_of(tile.one_way)
    thing = Thing(key, in_units(points), closed=closed, solid=tile.solid, face=face, layer=tile.layer)
    if is_zone(tile):
        thing.zone = rank, tile
        thing.place = zone_place(tile) if isinstance(key, tuple) else key
    return thing


def walls_round(left, top, right, bottom):
    far = 2**200
    boxes = [
        (-far, -far, left, far),
        (right, -far, far, far),
        (-far, -far, far, top),
        (-far, bottom, far, far),
    ]
    return [Thing("edge", corners(box), layer=-1) for box in boxes]


class Actor:
    """A body, as it was when it was last looked at."""

    def __init__(self, name, body):
        self.name, self.body = name, body
        self.dropping = False  # it may be falling through a one-way
        self.entered = set()
        self.due = set()  # what it has passed, and has yet to be told of
        # What has gone or come back. Contacts from before that may still be to come.
        self.unsure = set()
        self.parent = None
        self.offset = None  # from its parent
        self.shoved = False  # a shape or a solid has moved it since its last turn
        self.others = []  # the actors that it can meet
        self.caged = None, False  # a box, and whether its centre is in the cage
        self.read_settings()

    def read_settings(self):
        body = self.body
        self.up, self.mask, self.senses, self.layer = body.up, body.mask, body.senses, body.layer
        self.solid, self.face, self.ignore = body.solid, face_of(body.one_way), body.ignore
        self.max_slope, self.step_height = body.max_slope, units(body.step_height)
        if self.parent and not self.solid:
            self.mask = 0
        self.read_place()

    @property
    def root(self):
        return self.parent.root if self.parent else self

    def hangs_from(self, other):
        return self is other or (self.parent is not None and self.parent.hangs_from(other))

    def read_place(self):
        self.rect, self.embedded = self.body.rect, self.body.embedded
        self.box = box = box_of(*self.rect)
        face = self.face if self.solid else None
        self.thing = Thing(self.name, corners(box), solid=self.solid, face=face, layer=self.layer, bounds=box)

    def meets(self, other):
        return other.root is not self.root and self.ignore is not other.body and other.ignore is not self.body


class Scene:
    def __init__(self, story):
        self.tile_size = story.tile_size
        self.half_tile = min(story.tile_size) * UNIT // 2
        sizes = [size * UNIT for size in story.size]
        self.periods = [size if edge == "wrap" else 0 for size, edge in zip(sizes, story.edges, strict=True)]
        self.wraps = any(self.periods)
        (left, right), (top, bottom) = [
            (0, size) if edge == "solid" else (-WORLD_END, WORLD_END)
            for size, edge in zip(sizes, story.edges, strict=True)
        ]
        ends = (-WORLD_END, -WORLD_END, WORLD_END, WORLD_END)
        # By whether anything blocks the body: only the world's end stops one with an empty mask.
        self.limits = {True: (left, top, right, bottom), False: ends}
        self.walls = {blocked: walls_round(*limits) for blocked, limits in self.limits.items()}
        self.terrain = {}
        self.actors = {}
        self.has_zones = False
        self._remembered = {}
        for (column, row), tile in (story.cells or {}).items():
            self.set_tile(column, row, tile, rank=0)

    def put(self, key, thing):
        self._remembered = {}
        self.terrain.pop(key, None)
        if thing is not None:
            self.terrain[key] = thing
            self.has_zones |= thing.zone is not None

    def set_tile(self, column, row, tile, rank=1):
        thing, (width, height) = None, self.tile_size
        if tile is not None:
            points = [((column + x) * width, (row + y) * height) for x, y in tile.shape or WHOLE_CELL]
            thing = thing_of((column, row), points, tile, True, rank)
        self.put((column, row), thing)

    def whole(self, actor):
        """The bodies that move as one with it."""
        root = actor.root
        return [other for other in self.actors.values() if other.root is root]

    def near(self, area, actor=None):
        """The terrain and other bodies whose bounds touch an area, on every lap."""
        left, top, right, bottom = area
        things = [other.thing for other in (self.actors.values() if actor is None else actor.others)]
        if self.wraps and things:
            things = self.on_laps(things, area)
        things += self._terrain_near((left >> 20, top >> 20, (right >> 20) + 1, (bottom >> 20) + 1))
        return [
            t for t in things if t.left <= right and t.right >= left and t.top <= bottom and t.bottom >= top
        ]

    def _terrain_near(self, blocks):
        """A first cut, by an area rounded out to blocks of 16 px so that it can be remembered."""
        if blocks not in self._remembered:
            left, top, right, bottom = area = [side << 20 for side in blocks]
            things = self.on_laps(self.terrain.values(), area) if self.wraps else self.terrain.values()
            self._remembered[blocks] = [
                t
                for t in things
                if t.left <= right and t.right >= left and t.top <= bottom and t.bottom >= top
            ]
        return self._remembered[blocks]

    def on_laps(self, things, area):
        (width, height), (left, top, right, bottom) = self.periods, area
        return [
            t.shifted(dx, dy) if dx or dy else t
            for t in things
            for dx in (
                range(left - t.right + (t.right - left) % width, right - t.left + 1, width) if width else (0,)
            )
            for dy in (
                range(top - t.bottom + (t.bottom - top) % height, bottom - t.top + 1, height)
                if height
                else (0,)
            )
        ]

    def blockers(self, area, mask, actor=None, among=None):
        things = [
            t for t in (self.near(area, actor) if among is None else among) if t.solid and t.layer & mask
        ]
        left, top, right, bottom = self.limits[mask != 0]
        if area[0] <= left or area[1] <= top or area[2] >= right or area[3] >= bottom:
            things += self.walls[mask != 0]
        return things

    def solids_over(self, box, mask, actor=None, among=None):
        return [t for t in self.blockers(box, mask, actor, among) if t.face is None and overlaps(box, t)]

    def is_sensed(self, thing):
        """Triggers and bodies give `enter` and `exit`; one-way terrain does not."""
        return not thing.solid or thing.key in self.actors

    def offset(self, start, end):
        """From one box's top left to another's, the short way round a wrapped world."""
        dx, dy = end[0] - start[0], end[1] - start[1]
        width, height = self.periods
        return (
            (dx + width // 2) % width - width // 2 if width else dx,
            (dy + height // 2) % height - height // 2 if height else dy,
        )
