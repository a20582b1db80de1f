"""Restore a `Platformer` in one call. By name, a field at a time, that takes as long as two of its ticks."""

from __future__ import annotations

from typing import Any, Final

from surefoot.movers._ability_user import AbilityUser

FIELDS: Final = 57


def put_fields(it: AbilityUser, values: Any) -> bool:
    """The values are in the order declared, which a test holds this to. False if a subclass has declared more."""
    if len(values) != FIELDS:
        return False
    (
        it._ability_in_use, it._attached_abilities,
        it._holds_ladder, it._let_go, it._has_handhold, it._held_thing, it._held_grip, it._held_place,
        it._x, it._y, it._stick_y, it._jump_is_due, it._air_jumps_used, it._unsteered, it._ticks_to_recover,
        it._was_just_thrown, it._coasts_in_air, it._aloft, it._pushing, it._rise_from_slope,
        it._near_wall, it._near_wall_ticks, it._near_wall_speed, it._near_wall_lift, it._rose_by_wall,
        it._jumped_wall,
        it._air_acceleration, it._corner_correction, it._climb_speed, it._push_speed, it._air_jumps,
        it._wall_slide_speed, it._fall_gravity, it._slope_boost, it._wall_jump_speed, it._wall_jump_time,
        it._wall_jump_repeat, it.wall_jump,
        it._run_speed, it._acceleration, it._jump_height, it._coyote_time, it._jump_buffer, it._jump_cut,
        it._facing, it._held, it._pressed, it._buffered, it._coyote, it._jump_rise, it._lift_rise,
        it._floor_speed, it._floor_rise,
        it._inherited, it._lift,
        it._body, it._manual,
    ) = values  # fmt: skip
    return True
