"""Rooms that are played one after another, each from its own spawn to its own goal."""

from collections.abc import Hashable
from itertools import pairwise

from surefoot.game.stock.tagged import tagged
from surefoot.model.constants import Point
from surefoot.model.level import Level, Room
from surefoot.model.rects import centre


def next_spawns(level: Level) -> dict[Hashable, Point]:
    """Where each goal leads, by its `identity`: from a room that has a spawn and a goal, to the next such."""
    starts = {room: room._spawn for room in level._rooms if room._spawn is not None}
    if len(starts) < 2:
        return {}
    # An exit is often put on its room's edge, or past it.
    owners: dict[Hashable, Room] = {thing: room for room in level._rooms for thing in room.objects}
    goals = {goal: owners.get(goal) or level.room_at(centre(rect)) for goal, rect in tagged(level, "goal")}
    with_goals = set(goals.values())
    stages = [room for room in starts if room in with_goals]
    leads = {room: starts[after] for room, after in pairwise(stages)}
    return {goal: leads[room] for goal, room in goals.items() if room in leads}
