"""A number for how the terrain differs from its level, less what changes nothing by going."""

from __future__ import annotations

from collections.abc import Hashable
from random import Random
from typing import Final, final

from surefoot.core.editing.terrain import Place, Terrain, stacked_at
from surefoot.core.geometry.pieces import Source
from surefoot.core.rollback.saved_terrain import Page, SavedTerrain, changed_pages, save_terrain
from surefoot.model.tile import Tile

COUNT_BITS: Final = 24  # the low ones say how many things differ
TOKEN_BITS: Final = 64


@final
class TerrainChanges:
    """The number is a sum, with a random token for each difference. So it costs only what has changed lately."""

    def __init__(self, terrain: Terrain, idle_tags: tuple[str, ...]) -> None:
        self._terrain = terrain
        self._idle_tags = idle_tags
        self._tokens: dict[Hashable, int] = {}
        self._dice = Random(0)
        self._saved = SavedTerrain({})
        self._revision = -1
        self._number = 0

    def number(self) -> int:
        terrain = self._terrain
        if terrain.space.revision != self._revision:
            self._revision = terrain.space.revision
            now = save_terrain(terrain)
            for old, new in changed_pages(self._saved, now):
                self._number += self._worth(new, old) - self._worth(old, new)
            self._saved = now
        return self._number

    def _worth(self, page: Page, other: Page) -> int:
        """Of what the page does not share with the other."""
        worth = 0
        for place, sources in page.stacks.items():
            if other.stacks.get(place) is not sources:
                now = self._those_that_count(sources)
                if now != self._those_that_count(self._first_at(place)):
                    worth += self._token((place, now))
        for prop in page.toggled:
            if prop not in other.toggled and self._counts(prop.source):
                # One that is added again is another shape, but the same change.
                made = prop.source.tile, prop.column, prop.row, repr(prop.outlines)
                worth += self._token(prop if prop.from_level else made)
        return worth

    def _first_at(self, place: Place) -> tuple[Source, ...]:
        """As the level has it."""
        grid, code = self._terrain.space.grid, self._terrain.first_codes.get(place)
        return (
            stacked_at(self._terrain, place[0], place[1])
            if code is None
            else tuple(grid.stacks[code].sources)
        )

    def _those_that_count(self, sources: tuple[Source, ...]) -> tuple[Tile, ...]:
        return tuple([source.tile for source in sources if self._counts(source)])

    def _counts(self, source: Source) -> bool:
        return source.tile.solid or source.tile.tag not in self._idle_tags

    def _token(self, change: Hashable) -> int:
        token = self._tokens.get(change)
        if token is None:
            token = self._tokens[change] = (self._dice.getrandbits(TOKEN_BITS) << COUNT_BITS) + 1
        return token
