"""The roles that parts of a level can have, and the tile that each stands for."""

from typing import Final

from surefoot.model.constants import BASE_TILE
from surefoot.model.tile import Tile, is_zone

# These mark a place. Cells that have one become objects, and add nothing to the terrain.
MARKER_ROLES: Final = ("spawn", "enemy", "platform")
TRIGGER_ROLES: Final = ("ladder", "hazard", "coin", "goal", "key")
SOLID_ROLES: Final = ("solid", "one_way", "ice", "conveyor_left", "conveyor_right", "spring", "door")
ROLES: Final = ("empty", *SOLID_ROLES, *TRIGGER_ROLES, *MARKER_ROLES)

ICE_FRICTION: Final = 0.1
CONVEYOR_SPEED: Final = 50.0  # px/s, for 16 px tiles
SPRING_HEIGHT: Final = 100.0  # px, for 16 px tiles


def tile_for(role: str, tile_height: float) -> Tile | None:
    """The tile that a role stands for, or None for `empty` and the markers."""
    if role not in ROLES:
        raise ValueError(f"{role!r} is not a role; use a sf.Tile or one of: {', '.join(ROLES)}")
    if role == "empty" or role in MARKER_ROLES:
        return None
    scale = tile_height / BASE_TILE
    return Tile(
        tag=role,
        solid=role in SOLID_ROLES,
        one_way=role == "one_way",
        friction=ICE_FRICTION if role == "ice" else 1.0,
        conveyor={"conveyor_left": -CONVEYOR_SPEED, "conveyor_right": CONVEYOR_SPEED}.get(role, 0.0) * scale,
        spring_height=SPRING_HEIGHT * scale if role == "spring" else 0.0,
    )


def role_of(tile: Tile | None) -> str:
    """The role that describes a tile best, for colouring and reports. Users' own triggers give "trigger"."""
    if tile is None:
        return "empty"
    if tile.tag in ROLES and tile.tag not in ("solid", "empty"):
        return tile.tag
    if not tile.solid:
        return "trigger" if tile.tag or is_zone(tile) else "empty"
    if tile.one_way:
        return "one_way"
    if tile.spring_height:
        return "spring"
    if tile.conveyor:
        return "conveyor_right" if tile.conveyor > 0 else "conveyor_left"
    return "ice" if tile.friction < 1 else "solid"
