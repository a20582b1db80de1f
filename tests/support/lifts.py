"""Text levels with moving platforms."""

from dataclasses import replace

import surefoot as sf
from surefoot.model.level import Layer, LevelObject, Route


def with_things(text, *things):
    level = sf.from_text(text)
    return replace(level, layers=(*level.layers, Layer("things", "solid", objects=things)))


def lift(*points, speed=40, pause=0):
    route = Route(points, speed, pause=pause)
    return LevelObject("", "", "platform", (*points[0], 24, 4), points[0], _tile=sf.Tile(), _route=route)
