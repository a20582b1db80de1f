"""The advice for a level in which nothing was found solid."""

import re

from surefoot.formats.reading.names import listed, plain
from surefoot.model.level import Level


def nothing_solid(level: Level) -> str | None:
    """What to tell the user if nothing in the level blocks; None if something does."""
    kinds = [kind for layer in level.layers for kind in layer.cells._palette if kind is not None]
    tiles = [kind.tile for kind in kinds] + [thing._tile for thing in level.objects]
    if any(tile is not None and tile.solid for tile in tiles):
        return None
    layers = [layer for layer in level.layers if layer._kind != "image"]
    if level._one_grid or not layers:
        advice = f"; say what is, as in --role {role_argument(str(kinds[0].tile_id))}" if kinds else ""
        return f"nothing in it is solid{advice}"
    likeliest = max(layers, key=lambda layer: (layer.role == "empty", len(layer.cells), len(layer.objects)))
    names = listed((layer.name for layer in layers), most=len(layers))
    its = f"Its layers are {names}; name one" if len(layers) > 1 else f"Its layer is {names}; name it"
    return f"nothing in it is solid. {its}, as in --role {role_argument(likeliest.name)}"


def role_argument(name: str, role: str = "solid") -> str:
    """What follows `--role`, quoted if a shell needs that."""
    argument = f"{name}={role}"
    return plain(argument) if re.fullmatch(r"[\w.=]+", argument) else f'"{plain(argument)}"'
