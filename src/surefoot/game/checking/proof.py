"""Play a route again in a new game, so that no result rests on the search's own saving and restoring."""

from collections.abc import Iterator
from typing import Any

from surefoot.game.checking.inquiry import Inquiry
from surefoot.game.checking.searching.moment import Step
from surefoot.game.own.protocol import MakeGame, require_whole
from surefoot.game.replays.recording import Recorder
from surefoot.game.replays.replay import Replay
from surefoot.game.stock.rules import Game
from surefoot.model.input import Input

REMEDY = (
    "Keep all that changes in the game's own attributes, and not in globals, class attributes or generators; "
    "give it a random.Random(seed) of its own; and count ticks in place of reading the clock"
)


def prove(inquiry: Inquiry, make_game: MakeGame, end: Step, must_win: bool) -> Replay:
    """A replay of the way to that step. Raises if a new game does not go as the search's did."""
    game = make_game()
    world = game.world
    if world is inquiry.subject.world:
        raise ValueError("each call must make a new game, with a new world; pass the game's class")
    recorder = Recorder(game)
    for step in end.route():
        for held in step.inputs():
            if game.outcome != "playing":
                raise _not_repeatable(inquiry, make_game, end, recorder.ticks)
            game.tick(held)
            require_whole(game, world)
            recorder.note(held)
        if (game.focus.x, game.focus.y) != (step.x, step.y):
            raise _not_repeatable(inquiry, make_game, end, recorder.ticks)
    if game.outcome != ("won" if must_win else "playing"):
        raise _not_repeatable(inquiry, make_game, end, recorder.ticks)
    return Replay(recorder.recording(), game.level if isinstance(game, Game) else None)


def _not_repeatable(inquiry: Inquiry, make_game: MakeGame, end: Step, latest: int) -> Exception:
    """`latest` is a tick by which the two had parted."""
    if not inquiry.subject.is_own and not getattr(make_game(), "has_own_hero", False):
        return RuntimeError(
            "a route failed when run from the start: this is a bug in Surefoot; please report it"
        )
    inputs = [held for step in end.route() for held in step.inputs()][:latest]
    inquiry.subject.restore(inquiry.start.saved)
    restored, fresh = list(_trace(inquiry.game, inputs)), _trace(make_game(), inputs)
    pairs = enumerate(zip(restored, fresh, strict=False))
    tick = next((tick for tick, (then, now) in pairs if then != now), latest)
    return ValueError(
        f"the game is not repeatable: played again with the same input, it goes differently from tick {tick}. {REMEDY}"
    )


def _trace(game: Any, inputs: list[Input]) -> Iterator[tuple[int, str]]:
    yield game.world.checksum(), game.outcome
    for held in inputs:
        if game.outcome == "playing":
            game.tick(held)
        yield game.world.checksum(), game.outcome
