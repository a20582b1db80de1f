"""A hero in a drawn level that is turned to suit any `up`. Tests speak as if it were upright."""

import dataclasses

import pytest

import surefoot as sf

UPS = (sf.UP, sf.DOWN, sf.LEFT, sf.RIGHT)
RATES = (30, 60, 144)
# Every rate and every up, though not every pair of them.
everywhere = pytest.mark.parametrize(
    ("rate", "up"), [(30, sf.UP), (60, sf.UP), (144, sf.UP), (30, sf.LEFT), (60, sf.DOWN), (144, sf.RIGHT)]
)


class Rig:
    def __init__(self, rows, rate=60, up=sf.UP, *, roles=None, **settings):
        self.up, self.rate = up, rate
        level = sf.from_text(rows.split(), roles=roles)
        self.world = sf.World(level if up == sf.UP else None, tick_rate=rate)
        if up != sf.UP:
            for row, line in enumerate(rows.split()):
                for column, symbol in enumerate(line):
                    for cell in sf.World(level).cells_at(column, row) if symbol not in ".P" else ():
                        self.add(_outline(symbol, 16 * column, 16 * row), cell.tile)
        size = map(abs, self.screen(12, 14))
        self.body = self.world.spawn(self.screen(*level.spawn), *size, up=up)
        self.put(*level.spawn)
        self.hero = sf.Platformer(self.body, **settings)
        self.contacts = []

    def screen(self, x, y):
        return {sf.UP: (x, y), sf.DOWN: (x, -y), sf.LEFT: (y, x), sf.RIGHT: (-y, x)}[self.up]

    def upright(self, x, y):
        return {sf.UP: (x, y), sf.DOWN: (x, -y), sf.LEFT: (y, x), sf.RIGHT: (y, -x)}[self.up]

    def add(self, points, tile=None):
        tile = tile or sf.Tile()
        tile = dataclasses.replace(tile, one_way=self.up) if tile.one_way else tile
        return self.world.add_shape([self.screen(*point) for point in points], tile)

    def lift(self, x, y, width, height, vx, vy):
        """A solid body that moves steadily."""
        (left, top), (right, bottom) = self.screen(x, y), self.screen(x + width, y + height)
        rect = min(left, right), min(top, bottom), abs(right - left), abs(bottom - top)
        lift = self.world.add(*rect, solid=True, mask=0, up=None)
        lift.vx, lift.vy = self.screen(vx, vy)
        return lift

    @property
    def feet(self):
        return self.upright(*self.body.feet)

    @property
    def velocity(self):
        return self.upright(self.body.vx, self.body.vy)

    @property
    def height(self):
        return abs(self.upright(self.body.width, self.body.height)[1])

    def put(self, x, y):
        self.body.teleport(feet=self.screen(x, y))

    def tick(self, x=0, y=0, jump=False, action=False):
        self.hero.control(x, -y * sum(self.up), jump)
        for ability in self.hero.abilities:
            ability.control(action)
        self.contacts += self.world.step()

    def play(self, seconds, **held):
        """Returns the state and the feet after each tick."""
        log = []
        for _ in range(max(1, round(seconds * self.rate))):
            self.tick(**held)
            log.append((self.hero.state, *self.feet))
        return log

    def until(self, is_done, **held):
        """`is_done` is a state, or a function. Returns the seconds taken."""
        for ticks in range(1, 6 * self.rate):
            self.tick(**held)
            if is_done() if callable(is_done) else self.hero.state == is_done:
                return ticks / self.rate
        pytest.fail(f"it is still in state {self.hero.state!r} at {self.feet}")


def states(log):
    return {state for state, _, _ in log}


def top(log):
    return min(y for _, _, y in log)


def _outline(symbol, x, y):
    corners = [(x, y), (x + 16, y), (x + 16, y + 16), (x, y + 16)]
    return {"/": corners[1:], "\\": [corners[0], *corners[2:]]}.get(symbol, corners)
