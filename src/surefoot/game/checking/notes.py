"""The words that go with a report: how closely it looked, what it left out, and what to try next."""

from typing import Any, Final

from surefoot.formats.reading.names import counted, plain
from surefoot.game.checking.inquiry import Inquiry
from surefoot.game.checking.limits import Limit
from surefoot.game.checking.suggest import JumpHunt
from surefoot.game.checking.telling.surroundings import LIFT_STEPS
from surefoot.game.stock.rules import Game
from surefoot.model.level import Level

NO_TRAPS: Final = "No trap was found: each place where the player can rest has a way on."
NO_TRAP_SEARCH: Final = "Traps were not looked for, since that needs a route."
UNFINISHED_TRAPS: Final = "The search for traps met the limit, so there may be some that it has not found."
NO_GOAL: Final = (
    "Say what wins with --goal (or goal=): X,Y for a point, X,Y,W,H for a rectangle, or left, right, top, "
    "bottom or coins."
)
BEFORE_THE_SEARCH: Final = "That was before the search began, so no coins are listed."
DEADLY_START: Final = "The hero dies where it starts: in a hazard, or outside the level."
OFFER: Final = "To find the least jump that gives a route, use --suggest (or suggest=True)."
FLOWN_PAST: Final = (
    "The player can fly well past all that the world holds, and was not followed there. If the way lies there, "
    "put a point at its end in the game's `goals`."
)
MOST_NAMED: Final = 8  # attributes


def doubts(level: Level | None) -> list[str]:
    return [f"This rests on a guess: {doubt}" for doubt in (level._doubts if level else ())]


def advice(limit: Limit) -> str:
    return f"To search further, raise the {limit} limit (--{limit}-limit, or {limit}_limit=)."


def start(game: Game, is_given: bool) -> list[str]:
    if is_given or game.spawn == game.level.spawn:
        return []
    cause = (
        "The level marks no spawn" if game.level.spawn is None else "There is no room at the level's spawn"
    )
    x, y = game.spawn
    return [f"{cause}, so the hero starts at {x:g},{y:g}, as in `play`; --spawn X,Y (or spawn=) moves that."]


def hero(game: Game) -> str:
    mover, body = game.hero, game.hero.body
    settings = dict(game.settings.hero)
    usual: dict[str, Any] = {"air_jumps": 0, "wall_jump": False, "wall_slide_speed": None}
    settings |= {name: getattr(mover, name) for name, it in usual.items() if getattr(mover, name) != it}
    extras = [
        f"{name}={value:g}" if type(value) is float else f"{name}={value}" for name, value in settings.items()
    ]
    extras += [type(ability).__name__ for ability in mover._attached_abilities]
    extras += [] if game.settings.gravity is None else [f"gravity={game.settings.gravity:g}"]
    return (
        f"The hero was {body.width:g}x{body.height:g} px, ran at {mover.run_speed:g} px/s and jumped "
        f"{mover.jump_height:g} px high, with {', '.join(extras) or 'no other moves'}. For another, use "
        "--jump-height, --run-speed, --size, --hero or --ability (or jump_height= and so on)."
    )


def nearest(inquiry: Inquiry) -> list[str]:
    if inquiry.nearest is None:
        return []
    (x, y), (width, height) = inquiry.nearest, inquiry.subject.world.tile_size
    level = inquiry.subject.world.level
    room = level.room_at((x, y)) if level is not None and len(level.rooms) > 1 else None
    where = f"column {x // width:.0f}, row {y // height:.0f}" + (f", in {plain(room.name)}" if room else "")
    return [
        f"The nearest that it came to a goal was {inquiry.distance:.0f} px, at {x:.0f},{y:.0f} ({where})."
    ]


def suggestion(hunt: JumpHunt, limit: Limit | None) -> list[str]:
    if hunt.least is not None:
        finding = f"A jump of {hunt.least:g} px gives a route: use --jump-height {hunt.least:g}."
    else:
        finding = f"No jump up to {hunt.highest_tried:g} px was seen to give a route."
    return (
        [finding] if limit is None else [f"{finding} The {limit} limit cut that search short.", advice(limit)]
    )


def closeness(inquiry: Inquiry) -> str:
    measures = inquiry.states.measures
    has_lifts = any(
        it.speed > 0 and it.was_solid and not it.is_crate for it in inquiry.states.surroundings.things
    )
    lifts = f", lifts within a jump to {LIFT_STEPS * measures.resolution:g} px" if has_lifts else ""
    return (
        f"It looked at a resolution of {measures.resolution:g} px{lifts}, and chose among the controls every "
        f"{counted(measures.stride, 'tick')}. A way that needs finer control can be missed."
    )


def deaths(count: int, has_crates: bool) -> list[str]:
    kept = "keys, open doors and pushed crates" if has_crates else "keys and open doors"
    return [f"The route has {counted(count, 'death')}: {kept} outlast a death."] if count else []


def left_out(game: Game) -> list[str]:
    level, lines = game.level, []
    enemies = sum(thing.role == "enemy" for thing in level.objects)
    if enemies and not game.settings.enemies:
        lines.append(
            f"Enemies are left out (the level has {enemies:,}): none blocks, kills or is bounced on. "
            "--enemies (or enemies=True) puts them in."
        )
    return lines


def unheeded(switches: list[str], has_key: bool) -> str:
    names = ", ".join(plain(name) for name in switches[:MOST_NAMED])
    seen = f" These attributes changed as it was played: {names}." if names else ""
    what = (
        "Only `search_key` was"
        if has_key
        else "The game has no `search_key`, so none of its own attributes was"
    )
    return f"{what} used to tell moments apart.{seen} All that changes where the player can go belongs in that key."


def drifting(tick: int) -> str:
    return (
        f"The route wins each time, but something else in the world differs by tick {tick}, so its replay will "
        "be said to diverge. Give particles and the like a random.Random(seed) of the game's own."
    )
