"""Reads Tiled, LDtk, text and CSV into a `Level`. Knows no physics.

`loading` tells the format. `tiled` and `ldtk` read a file into a `Draft`, and `meaning` gives that its roles.
`rooms` joins the levels of a world. The `simple` formats need no guessing. `reading` and `common` serve them all.
"""

from surefoot.formats.common.solidity import nothing_solid
from surefoot.formats.loading import load
from surefoot.formats.reading.names import plain
from surefoot.formats.simple.grid import from_grid
from surefoot.formats.simple.sparse import from_cells
from surefoot.formats.simple.text import from_text

__all__ = ["from_cells", "from_grid", "from_text", "load", "nothing_solid", "plain"]
