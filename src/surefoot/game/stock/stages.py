"""Rooms that are played one after another, each from its own spawn to its own goal."""

from itertools import pairwise

from surefoot.game.stock.tagged import tagged
from surefoot.model.constants import Point
from surefoot.model.level import Level, Room
from surefoot.model.rects import centre


def next_spawns(level: Level) -> dict[Room, Point]:
    """For each room that has both a spawn and a goal, but the last: where the next such room starts."""
    starts = {room: room._spawn for room in level._rooms if room._spawn is not None}
    if len(starts) < 2:
        return {}
    with_goals = {level.room_at(centre(rect)) for _, rect in tagged(level, "goal")}
    stages = [room for room in starts if room in with_goals]
    return {room: starts[after] for room, after in pairwise(stages)}
