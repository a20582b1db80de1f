"""The advice for a level in which nothing was found solid."""

import re

from surefoot.formats.reading.names import listed, plain
from surefoot.model.level import Layer, Level

NO_GROUND = "nothing in it is solid"


def nothing_solid(level: Level) -> str | None:
    """What to tell the user if nothing in the level blocks; None if something does."""
    kinds = [kind for layer in level.layers for kind in layer.cells._palette if kind is not None]
    tiles = [kind.tile for kind in kinds] + [thing._tile for thing in level.objects]
    if any(tile is not None and tile.solid for tile in tiles):
        return None
    layers = [layer for layer in level.layers if layer._kind != "image"]
    if level._one_grid or not layers:
        advice = f"; say what is, as in --role {role_argument(str(kinds[0].tile_id))}" if kinds else ""
        return f"{NO_GROUND}{advice}"
    likeliest = max(layers, key=lambda layer: _promise(layer, level))
    names = listed((layer.name for layer in layers), most=len(layers))
    its = f"Its layers are {names}; name one" if len(layers) > 1 else f"Its layer is {names}; name it"
    return f"{NO_GROUND}. {its}, as in --role {role_argument(layer_key(likeliest.name))}"


def _promise(layer: Layer, level: Level) -> tuple[int, ...]:
    """How likely it is to be the ground. One that has a reason to be art, or no empty cell, is less so."""
    cells = len(layer.cells)
    shapes = sum(thing.role == "empty" and bool(thing.points) for thing in layer.objects)
    has_room = cells < level.columns * level.rows
    return layer.role == "empty", bool(cells or shapes), not layer._why, has_room, cells, shapes


def layer_key(name: str) -> str:
    """What `roles` can call a layer. A bare number would go to the tile of that number."""
    return f"#{name}" if re.fullmatch("[0-9]+", name) else name


def role_argument(name: str, role: str = "solid") -> str:
    """What follows `--role`, quoted if a shell needs that."""
    argument = f"{name}={role}"
    return plain(argument) if re.fullmatch(r"[\w.=]+", argument) else f'"{plain(argument)}"'
