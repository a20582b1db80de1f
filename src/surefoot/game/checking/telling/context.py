"""Numbers for all that tells moments apart, other than places and speeds."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Final, final

from surefoot.core.state.box import Box, Overlap
from surefoot.game.checking.subjects.subject import Subject
from surefoot.game.checking.telling.terrain import COUNT_BITS, TerrainChanges
from surefoot.game.checking.telling.traits import Held, Traits

NUMBER_BYTES: Final = 400


@final
class Numbering:
    """Gives each value a number, counting from 0."""

    def __init__(self) -> None:
        self.numbers: dict[Hashable, int] = {}

    def of(self, value: Hashable) -> int:
        return self.numbers.setdefault(value, len(self.numbers))


@final
class Context:
    """Each number is worked out again only when what it stands for has changed."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._terrain = TerrainChanges(subject.world._terrain, subject.idle_tags)
        self._with_coins = TerrainChanges(subject.world._terrain, ()) if subject.is_own else self._terrain
        self._traits: Traits | None = None if subject.is_plain else Traits()
        self._first_newcomer = subject.world._space.next_id
        self._situations, self._stages, self._manners, self._tags = (
            Numbering(),
            Numbering(),
            Numbering(),
            Numbering(),
        )
        self._tags.of(frozenset())
        self._triggers: tuple[Overlap, ...] = ()
        self._trigger_tags = 0
        self._last_terrain, self._last_mask, self._last_coins = -1, -1, -1
        self._last_key: Hashable = None
        self._last_manner = (-1, -1, -1, -1, -1, -1)
        self.coins_taken = 0  # in a game of the user's
        self.tells_coins = False  # to take one has been seen to change the situation, so it matters which
        self.situation = 0  # the terrain, the game's own key, the player's mask and whether it falls
        self.stage = 0  # as that, but for how many things have changed and not which
        self.manner = 0  # the player's mover's state, its size and way up, and what it is inside

    def memory(self) -> int:
        return NUMBER_BYTES * (2 * len(self._situations.numbers) + len(self._manners.numbers))

    def read(self, state: int, tags: int, held: Held) -> None:
        subject = self._subject
        box = subject.body._box
        terrain, key, mask = self._terrain.number(), subject.search_key(), int(box.mask)
        coins = 0
        if subject.is_own:
            mask = 2 * mask + (1 if subject.world.gravity * box.gravity_scale > 0.0 else 0)
            with_coins = self._with_coins.number()
            self.coins_taken = (with_coins - terrain) % (1 << COUNT_BITS)
            coins = with_coins if self.tells_coins and self.coins_taken else 0
        is_as_before = terrain == self._last_terrain and mask == self._last_mask and coins == self._last_coins
        if not is_as_before or key != self._last_key:
            self._last_terrain, self._last_key, self._last_mask, self._last_coins = terrain, key, mask, coins
            self.situation = self._situations.of((terrain, key, mask, coins))
            self.stage = self._stages.of((terrain % (1 << COUNT_BITS), key, mask))
        traits = 0 if self._traits is None else self._traits.number(subject.body, held)
        manner = state, tags, traits, int(box.down), int(box.width), int(box.height)
        last = self._last_manner
        if (
            state != last[0]
            or tags != last[1]
            or traits != last[2]
            or not _is_shaped(box, last[3], last[4], last[5])
        ):
            self._last_manner = manner
            self.manner = self._manners.of(manner)

    def number(self) -> int:
        """The situation and the manner in one, as last read."""
        return (self.situation << 24) + self.manner

    def tags_around(self) -> int:
        """A number for the tags of what the player is inside, such as a ladder or a lever. 0 for none."""
        box = self._subject.body._box
        if not box.triggers and not box.met:
            return 0
        if box.met:
            tags = [other.tag for other in box.met if other.number < self._first_newcomer]
            return self._number_for(tags + [overlap.source.tile.tag for overlap in box.triggers])
        if box.triggers is not self._triggers:
            self._triggers = box.triggers
            self._trigger_tags = self._number_for([overlap.source.tile.tag for overlap in box.triggers])
        return self._trigger_tags

    def _number_for(self, tags: list[str]) -> int:
        return self._tags.of(frozenset([tag for tag in tags if tag != "coin"]))


def _is_shaped(box: Box, down: int, width: int, height: int) -> bool:
    return box.down == down and box.width == width and box.height == height
