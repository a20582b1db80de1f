"""What to tell someone whose level cannot be played as it was read."""

import shlex

from surefoot.formats.names import listed, plain
from surefoot.model.errors import LevelError
from surefoot.model.level import Level


def require_ground(level: Level, path: str) -> None:
    """Raises `LevelError`, with the `--role` to try, if there is nothing to stand on."""
    advice = ground_advice(level)
    if advice:
        raise LevelError(f"{path}: {advice}")


def ground_advice(level: Level) -> str | None:
    """None if anything in the level is solid."""
    tiles = [kind.tile for layer in level.layers for kind in layer.cells._palette if kind]
    tiles += (thing._tile for thing in level.objects)
    if any(tile and tile.solid for tile in tiles) or any(thing._route for thing in level.objects):
        return None
    layers = [layer for layer in level.layers if len(layer.cells) or layer.objects]
    if not layers:
        return "nothing in it is solid, as it has no tiles or objects at all"
    kinds = [kind for layer in layers for kind in layer.cells._palette if kind]
    if any(isinstance(kind.tile_id, str) for kind in kinds):
        return "nothing in it is solid. Draw some ground with #, or name its symbol, as in --role X=solid"
    likeliest = max(layers, key=lambda layer: (layer.role == "empty", len(layer.cells), len(layer.objects)))
    flag = f"--role {shlex.quote(plain(likeliest.name) + '=solid')}"
    if len(layers) == 1:
        return f"nothing in it is solid. It has one layer, {listed([likeliest.name])}; try {flag}"
    names = listed(layer.name for layer in layers)
    return f"nothing in it is solid. Its layers are {names}; name one, as in {flag}"
