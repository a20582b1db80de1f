"""Collision and movement for 2D platform games.

Only the names in the `__all__` of `surefoot`, `surefoot.abilities` and `surefoot.view` are public.
"""

from surefoot.abilities.ability import Ability
from surefoot.api import arguments as _arguments
from surefoot.api.body import Body
from surefoot.api.contact import Contact
from surefoot.api.mover import Mover
from surefoot.api.shape import Shape
from surefoot.api.shuttle import Shuttle
from surefoot.api.snapshot import Snapshot
from surefoot.api.world import World
from surefoot.core.contacts.making import Hit
from surefoot.core.geometry.targets import Cell
from surefoot.formats import from_cells, from_grid, from_text, load
from surefoot.game.checking.check import check
from surefoot.game.checking.check_game import check_game
from surefoot.game.checking.report import Report
from surefoot.game.replays.replay import Replay
from surefoot.game.stock.game import StockGame
from surefoot.model.constants import ALL, DOWN, LEFT, RIGHT, UP
from surefoot.model.errors import LevelError
from surefoot.model.input import Input
from surefoot.model.level import Level
from surefoot.model.tile import Tile
from surefoot.movers.chaser import Chaser
from surefoot.movers.crate import Crate
from surefoot.movers.grid_walker import GridWalker
from surefoot.movers.patrol import Patrol
from surefoot.movers.platformer import Platformer
from surefoot.movers.projectile import Projectile
from surefoot.movers.sensors import Sensors
from surefoot.movers.surface_runner import SurfaceRunner
from surefoot.version import VERSION as _VERSION

__version__ = _VERSION

COMPILED: bool = _arguments.COMPILED
"""Whether the compiled build is running. Both builds give the same results."""

__all__ = [
    "ALL",
    "COMPILED",
    "DOWN",
    "LEFT",
    "RIGHT",
    "UP",
    "Ability",
    "Body",
    "Cell",
    "Chaser",
    "Contact",
    "Crate",
    "GridWalker",
    "Hit",
    "Input",
    "Level",
    "LevelError",
    "Mover",
    "Patrol",
    "Platformer",
    "Projectile",
    "Replay",
    "Report",
    "Sensors",
    "Shape",
    "Shuttle",
    "Snapshot",
    "StockGame",
    "SurfaceRunner",
    "Tile",
    "World",
    "check",
    "check_game",
    "from_cells",
    "from_grid",
    "from_text",
    "load",
]
