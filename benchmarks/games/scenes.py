"""Which scenes are timed, and who is on each side."""

from dataclasses import dataclass, replace

from games import Cast
from games.rewinding import DEPTH

SMALL, LARGE = (100, 30, 200), (256, 64, 0)  # columns, rows and coins


@dataclass(frozen=True)
class Scene:
    title: str
    area: tuple[int, int, int]
    cast: Cast | None
    ours: str = "in_surefoot.InSurefoot"  # module.Class, in this package
    theirs: str = "by_hand.ByHand"
    against: str = "pygame"
    their_ticks: int = 1  # that do the work of one of ours
    uncompiled: bool = False
    is_cost: bool = False  # whether the ratio is shown as a cost rather than a speed


WHOLE = Cast(heroes=1, enemies=40, lifts=10, bullets=30)
CROWD = Cast(enemies=1000, lifts=10)
SCENES = {
    "whole": Scene("A hero, 40 enemies, 10 lifts, 30 bullets, 200 coins", SMALL, WHOLE),
    "uncompiled": Scene("The same, on the uncompiled build", SMALL, WHOLE, uncompiled=True),
    "platformers": Scene("300 Platformers", LARGE, Cast(heroes=300, sensing=False)),
    "projectiles": Scene("1,000 Projectiles", LARGE, Cast(bullets=1000, sensing=False)),
    "patrols": Scene("1,000 default Patrols, 10 lifts", LARGE, replace(CROWD, pairing=True)),
    "unpaired": Scene("The same, where pygame finds no meetings", LARGE, CROWD),
    "debris": Scene("1,000 pieces of debris", LARGE, Cast(debris=1000, sensing=False)),
    "movers": Scene("1,000 Movers written in Python", LARGE, Cast(hoppers=1000, sensing=False)),
    "rays": Scene("500 raycasts", LARGE, None, "rays.InSurefoot", "rays.InPymunk", "pymunk"),
    "rollback": Scene(
        f"A rollback of {DEPTH} ticks, with 100 bodies",
        SMALL,
        Cast(heroes=2, enemies=98),
        "rewinding.Rewinding",
        "rewinding.Straight",
        "the ticks alone",
        their_ticks=DEPTH,
        is_cost=True,
    ),
}
