"""The roles that parts of a level can have, and the tile that each stands for."""

from typing import Final

from surefoot.model.constants import BASE_TILE
from surefoot.model.tile import Tile, is_zone

# These mark a place. Cells that have one become objects, and add nothing to the terrain.
MARKER_ROLES: Final = ("spawn", "enemy", "platform", "moving_hazard", "crate")
TRIGGER_ROLES: Final = ("ladder", "hazard", "coin", "goal", "key")
SOLID_ROLES: Final = ("solid", "one_way", "ice", "conveyor_left", "conveyor_right", "spring", "door")
ROLES: Final = ("empty", *SOLID_ROLES, *TRIGGER_ROLES, "water", *MARKER_ROLES)
# Only `roles` or a text symbol gives these: never a name in a file, nor a tile's tag alone.
ASKED_FOR_ROLES: Final = ("water", "moving_hazard", "crate")
ROUTED_ROLES: Final = ("platform", "moving_hazard")  # they travel along a path

ICE_FRICTION: Final = 0.1
CONVEYOR_SPEED: Final = 50.0  # px/s, for 16 px tiles
SPRING_HEIGHT: Final = 100.0  # px, for 16 px tiles
STEP_HEIGHT: Final = 2.0  # px, for 16 px tiles: outlines drawn by hand seldom line up
# The stock hero sinks at 2½ tiles a second, and jumps out of a pool four tiles deep.
WATER_GRAVITY: Final = 0.125
WATER_DRAG: Final = 2.8


def tile_for(role: str, tile_height: float) -> Tile | None:
    """The tile that a role stands for, or None for `empty` and the markers."""
    if role not in ROLES:
        raise ValueError(f"{role!r} is not a role; use a sf.Tile or one of: {', '.join(ROLES)}")
    if role == "empty" or role in MARKER_ROLES:
        return None
    if role == "water":
        return Tile(tag=role, solid=False, gravity_scale=WATER_GRAVITY, drag=WATER_DRAG)
    scale = tile_height / BASE_TILE
    return Tile(
        tag=role,
        solid=role in SOLID_ROLES,
        one_way=role == "one_way",
        friction=ICE_FRICTION if role == "ice" else 1.0,
        conveyor={"conveyor_left": -CONVEYOR_SPEED, "conveyor_right": CONVEYOR_SPEED}.get(role, 0.0) * scale,
        spring_height=SPRING_HEIGHT * scale if role == "spring" else 0.0,
    )


def routed_tile(role: str, one_way: bool = False) -> Tile:
    """What the body of a moving platform or a moving hazard is made of."""
    return Tile(tag="platform", one_way=one_way) if role == "platform" else Tile(tag="hazard", solid=False)


def role_of(tile: Tile | None) -> str:
    """The role that describes a tile best, for colouring and reports. Users' own give "trigger" or "zone"."""
    if tile is None:
        return "empty"
    if tile.tag in ROLES and tile.tag not in ("solid", "empty", *ASKED_FOR_ROLES):
        return tile.tag
    if is_zone(tile):
        return "water" if tile.tag == "water" else "zone"
    if not tile.solid:
        return "trigger" if tile.tag or is_zone(tile) else "empty"
    if tile.one_way:
        return "one_way"
    if tile.spring_height:
        return "spring"
    if tile.conveyor:
        return "conveyor_right" if tile.conveyor > 0 else "conveyor_left"
    return "ice" if tile.friction < 1 else "solid"
