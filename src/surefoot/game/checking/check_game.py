"""Whether a game of the user's own can be won."""

from functools import partial

from surefoot.api.world import World
from surefoot.game.checking import notes
from surefoot.game.checking.findings import Findings, checked_resolution
from surefoot.game.checking.inquiry import Inquiry, collecting_seldom
from surefoot.game.checking.limits import MEMORY_LIMIT, TIME_LIMIT, Limits, Progress
from surefoot.game.checking.report import Report
from surefoot.game.checking.subjects.own import OwnSubject
from surefoot.game.own.protocol import MakeGame, name_of, new_game
from surefoot.game.stock.tagged import MOST_SAMPLED, sample_tagged
from surefoot.model.constants import Point
from surefoot.model.rects import centre


def check_game(
    make_game: MakeGame,
    *,
    resolution: float | None = None,
    time_limit: float = TIME_LIMIT,
    memory_limit: float = MEMORY_LIMIT,
    survey: bool = False,
    progress: Progress | None = None,
    traps: bool = False,
) -> Report:
    """Search a game of your own for a way to `outcome == "won"`, by playing it.

    A game is any object with `world`, `focus` (the player's body), `outcome` and `tick(held)`, as a `view.Scene`
    has. It may add `search_key`, a hashable value for what else changes where the player can go, and `goals`,
    points to steer by. Raises `ValueError` if it does not go the same way twice with the same input.

    make_game: its class, or any function that makes a new one.
    The other arguments are those of `check`.
    """
    limits, resolution = Limits(time_limit, memory_limit, progress), checked_resolution(resolution)
    game = new_game(make_game)
    if game.outcome != "playing":
        raise ValueError(f'{name_of(game)}.outcome must be "playing" at the start, not {game.outcome!r}')
    subject = OwnSubject(game, _marked_goals(game.world))
    subject.goals()  # a bad one is refused before any search
    with collecting_seldom():
        inquiry = Inquiry(game, subject, resolution, limits)
        search = partial(inquiry.find_route, lambda: inquiry.winner is None)
        found = Findings(inquiry, partial(new_game, make_game), search, survey, traps)
    lines = notes.doubts(game.world.level)
    if found.replay is not None:
        diverged_at = found.replay.run(game=make_game).diverged_at
        lines += [] if diverged_at is None else [notes.drifting(diverged_at)]
    else:
        lines += notes.nearest(inquiry)
    lines += found.notes
    if found.limit is not None:
        lines.append(notes.advice(found.limit))
    elif found.replay is None or found.traps:
        lines += [notes.FLOWN_PAST] if inquiry.kit.bounds.were_flown_past else []
        lines += [notes.unheeded(subject.switches(), hasattr(game, "search_key")), notes.closeness(inquiry)]
    return found.report(limits, unreached=[], has_goal=True, notes=tuple(lines), _is_own=True)


def _marked_goals(world: World) -> list[Point]:
    """What the level and the world tag "goal"."""
    rects = [] if world.level is None else sample_tagged(world.level, "goal")
    added = [shape.rect for shape in world.shapes if shape.source is None and shape.tag == "goal"]
    added += [body.rect for body in world.bodies if body.tag == "goal"]
    return [centre(rect) for rect in rects + added[:MOST_SAMPLED]]
