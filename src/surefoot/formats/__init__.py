"""Reads Tiled, LDtk, text and CSV into a `Level`. Knows no physics."""

from surefoot.formats.grid import from_grid
from surefoot.formats.names import plain
from surefoot.formats.text import from_text

__all__ = ["from_grid", "from_text", "plain"]
