"""Text, CSV and grids, which need no guessing."""
