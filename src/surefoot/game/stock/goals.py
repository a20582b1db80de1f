"""A goal that is asked for, in place of the level's own."""

import math
from typing import Any, Final

from surefoot.model import checks
from surefoot.model.level import Level

SIDES: Final = ("left", "right", "top", "bottom")
COINS: Final = "coins"
EXAMPLES: Final = (
    'a point (x, y), a rectangle (x, y, width, height), "left", "right", "top", "bottom" or "coins"'
)

Goal = str | tuple[float, ...]
Bounds = tuple[float, float, float, float]  # left, top, right, bottom

TOUCH: Final = 1 / 65536  # px by which a goal with no breadth is widened, so that a box on its edge is in it


def checked_goal(goal: Any) -> Goal:
    if isinstance(goal, str):
        if goal.strip().lower() not in (*SIDES, COINS):
            raise ValueError(f"goal must be {EXAMPLES}, not {goal!r}")
        return goal.strip().lower()
    if not hasattr(goal, "__len__") or len(goal) not in (2, 4):
        raise TypeError(f"goal must be {EXAMPLES}, not {goal!r}")
    return checks.point(goal, "goal") if len(goal) == 2 else checks.rect(goal, "goal", may_be_empty=True)


def goal_bounds(goal: Goal, level: Level) -> Bounds:
    """What the hero must overlap. A side is all that lies past that edge of the level."""
    if isinstance(goal, str):
        x, y, width, height = level.rect
        left = x + width - TOUCH if goal == "right" else -math.inf
        top = y + height - TOUCH if goal == "bottom" else -math.inf
        return left, top, x + TOUCH if goal == "left" else math.inf, y + TOUCH if goal == "top" else math.inf
    x, y, width, height = (*goal, 0.0, 0.0)[:4]
    across, down = 0.0 if width else TOUCH, 0.0 if height else TOUCH
    return x - across, y - down, x + width + across, y + height + down
