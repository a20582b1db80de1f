"""What a game is: any object with `world`, `focus`, `outcome` and `tick(held)`."""

from collections.abc import Callable
from typing import Any, Final

from surefoot.api.body import Body
from surefoot.api.world import World

OUTCOMES: Final = ("playing", "won", "lost")

MakeGame = Callable[[], Any]


def new_game(make_game: object) -> Any:
    if not callable(make_game):
        remedy = "pass its class, or a function that makes one"
        if hasattr(make_game, "tick"):
            raise TypeError(f"a game is played from its start more than once, so {remedy}")
        raise TypeError(f"{make_game!r} makes no game; {remedy}. For a level, use sf.check(level)")
    game = made_by(make_game)
    for name in ("world", "focus", "outcome", "tick"):
        if not hasattr(game, name):
            raise TypeError(
                f"{name_of(game)} has no `{name}`: a game needs `world`, `focus` (the player's body), "
                '`outcome` ("playing" at first) and `tick(held)`'
            )
    if not isinstance(game.world, World):
        raise TypeError(f"{name_of(game)}.world must be a sf.World, not {game.world!r}")
    require_whole(game, game.world)
    return game


def made_by(make_game: Callable[..., Any]) -> Any:
    try:
        return make_game()
    except TypeError as error:
        if error.__traceback__ is not None and error.__traceback__.tb_next is None:  # the call itself failed
            raise TypeError(
                f"{error}. A game is made with no arguments: give them defaults, or name a function that passes them"
            ) from None
        raise


def require_whole(game: Any, world: World) -> None:
    """It must still be a game, and in the world that it began with."""
    name, focus = name_of(game), game.focus
    if game.world is not world:
        raise ValueError(
            f"{name} has replaced its world, and a game is checked and replayed in one. Load all its rooms "
            "together, with sf.load(path, rooms=True), or check each as a game of its own"
        )
    if not isinstance(focus, Body):
        remedy = "set it to that" if focus is None else "for a mover, give mover.body"
        raise TypeError(f"{name}.focus must be the player's body, not {focus!r}; {remedy}")
    if focus.world is not world:
        raise ValueError(f"{name}.focus must be a body of {name}.world, and it is in another")
    if game.outcome not in OUTCOMES:
        raise ValueError(f'{name}.outcome must be "playing", "won" or "lost", not {game.outcome!r}')


def name_of(game: object) -> str:
    return type(game).__name__
