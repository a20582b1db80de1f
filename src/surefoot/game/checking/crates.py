"""Where a game's crates are, as far as the search tells that apart."""

from __future__ import annotations

import math
from typing import Final, final

from surefoot.api.body import Body

LAYOUT_BYTES: Final = 200
PLACE_BYTES: Final = 180  # for each crate of a layout

Place = tuple[int, int, int, bool]  # which crate, its x and y in steps, and whether it is rising


@final
class Crates:
    """Only those within `reach` px of the hero count. `step` is in px too."""

    def __init__(self, bodies: list[Body], hero: Body, step: float, reach: float) -> None:
        self._bodies = bodies
        self._hero = hero
        self._step = step
        self._reach = reach
        self._starts = [self._place(number) for number in range(len(bodies))]
        self._layouts: dict[tuple[Place, ...], int] = {}
        self._bytes = 0
        self.overlooked = False  # one that had left its start has gone uncounted

    def memory(self) -> int:
        return self._bytes

    def layout(self) -> int:
        """A number for the places of those that count."""
        places: list[Place] = []
        for number, crate in enumerate(self._bodies):
            if not crate.alive:
                places.append((number, 0, 1 << 40, False))  # it has fallen out
            elif self._is_near(crate):
                places.append(self._place(number))
            elif not self.overlooked:
                self.overlooked = self._place(number) != self._starts[number]
        known = len(self._layouts)
        layout = self._layouts.setdefault(tuple(places), known)
        if layout == known:
            self._bytes += LAYOUT_BYTES + PLACE_BYTES * len(places)
        return layout

    def any_moving(self) -> bool:
        """Whether one that counts moved in the last tick, and so may be worth waiting for."""
        for crate in self._bodies:
            box = crate._box
            if crate.alive and (box.x != box.last_x or box.y != box.last_y):
                if self._is_near(crate):
                    return True
                self.overlooked = True
        return False

    def _place(self, number: int) -> Place:
        """To the nearest step: crates start on the grid, and a nudge must not make a new layout."""
        crate, step = self._bodies[number], self._step
        return number, math.floor(crate.x / step + 0.5), math.floor(crate.y / step + 0.5), crate.vy < 0.0

    def _is_near(self, crate: Body) -> bool:
        hero, reach = self._hero, self._reach
        return (
            -reach - hero.width < hero.x - crate.x < crate.width + reach
            and -reach - hero.height < hero.y - crate.y < crate.height + reach
        )
