"""Reads Tiled, LDtk, text and CSV into a `Level`. Knows no physics.

Tiled and LDtk files become a `Draft`, which `meaning` gives roles. Text, CSV and grids need no guessing.
"""

from surefoot.formats.grid import from_grid
from surefoot.formats.loading import load
from surefoot.formats.names import plain
from surefoot.formats.solidity import nothing_solid
from surefoot.formats.text import from_text

__all__ = ["from_grid", "from_text", "load", "nothing_solid", "plain"]
