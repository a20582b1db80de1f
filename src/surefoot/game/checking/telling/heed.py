"""How much of a game one search heeds, and whether that has been enough."""

from __future__ import annotations

from typing import final


@final
class Heed:
    """A quick search heeds only what is near the player. If it has `overlooked` anything, it cannot show that
    there is no way, and a thorough one follows.

    after: that quick search, for a thorough one.
    everywhere: whatever has been put out of its place counts, however far off it is.
    """

    def __init__(self, after: Heed | None = None, everywhere: bool = False) -> None:
        self.is_thorough: bool = after is not None
        self.everywhere: bool = everywhere or after is not None
        self.met: set[int] = set() if after is None else after.met  # the moving things that it has come near
        self.has_met_zone: bool = after is not None and after.has_met_zone
        self.is_hurried: bool = after is not None and after.is_hurried  # the game can be lost by the clock
        self.overlooked = False
        self.has_met_hazard = False  # which it must time
        self.has_changed = False  # the terrain, the game's key, or the place of something that stays put

    def was_enough(self) -> bool:
        return self.is_thorough or not (self.overlooked or self.has_met_hazard or self.is_hurried)
