"""Lets objects find those that their properties refer to."""

from collections.abc import Sequence

from surefoot.model.level import LevelObject


def link(things: Sequence[LevelObject]) -> None:
    """Ids are looked up among these alone."""
    directory = {thing.id: thing for thing in reversed(things) if thing.id is not None}
    for thing in things:
        if thing._references:
            object.__setattr__(thing, "_directory", directory)  # links may go in circles, so this comes last
