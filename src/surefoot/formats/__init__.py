"""Reads Tiled, LDtk, text and CSV into a `Level`. Knows no physics.

`loading` tells the format. `tiled` and `ldtk` read a file into a `Draft`, and `meaning` gives that its roles.
`text`, `table` (CSV) and `grid` need no guessing, and end in `single_layer`. The other modules serve these.
"""

from surefoot.formats.grid import from_grid
from surefoot.formats.loading import load
from surefoot.formats.names import plain
from surefoot.formats.solidity import nothing_solid
from surefoot.formats.text import from_text

__all__ = ["from_grid", "from_text", "load", "nothing_solid", "plain"]
