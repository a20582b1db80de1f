"""Collision and movement for 2D platform games."""

from surefoot.formats import from_grid, from_text, load
from surefoot.model.constants import ALL, DOWN, LEFT, RIGHT, UP
from surefoot.model.errors import LevelError
from surefoot.model.level import Level
from surefoot.model.tile import Tile

__all__ = [
    "ALL",
    "DOWN",
    "LEFT",
    "RIGHT",
    "UP",
    "Level",
    "LevelError",
    "Tile",
    "from_grid",
    "from_text",
    "load",
]
