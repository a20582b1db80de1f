"""Whether a body is as a snapshot has it, but for its place and speed. Most are, so snapshots share their records."""

from __future__ import annotations

from mypy_extensions import i64

from surefoot.core.state.box import State


def is_set_alike(one: State, other: State) -> bool:
    return (
        (one.piece is other.piece and one.tag is other.tag and one.one_way is other.one_way)
        and (one.width == other.width and one.height == other.height and one.layer == other.layer)
        and (one.solid == other.solid and one.face == other.face and one.down == other.down)
        and (one.given_mask == other.given_mask and one.mask == other.mask and one.senses == other.senses)
        and (one.max_slope == other.max_slope and one.step_height == other.step_height)
        and (one.gravity_scale == other.gravity_scale and one.max_fall == other.max_fall)
        and (one.restitution == other.restitution and one.mover is other.mover)
        and (one.ignore is other.ignore and one.grip is other.grip and one.parent is other.parent)
        and (one.parts is other.parts and one.root is other.root and one.whole == other.whole)
        and (one.blocks == other.blocks and one.moves_others == other.moves_others)
    )


def is_placed_alike(one: State, other: State) -> bool:
    """In all that it touches and has been moved by. The bodies that it overlaps are left to `has_met_alike`."""
    count: i64 = len(one.hits)
    if count != len(other.hits):
        return False
    for number in range(count):
        if one.hits[number] != other.hits[number]:
            return False
    return (
        (one.embedded == other.embedded and one.suspended == other.suspended and one.out == other.out)
        and (
            one.triggers is other.triggers and one.dropping is other.dropping and one.pending is other.pending
        )
        and one.is_relayered == other.is_relayered
        and (one.offset_x == other.offset_x and one.offset_y == other.offset_y)
        and (
            one.moved_x == other.moved_x
            and one.moved_y == other.moved_y
            and one.moved_turn == other.moved_turn
        )
        and (one.carried_x == other.carried_x and one.carried_y == other.carried_y)
        and (one.last_moved_x == other.last_moved_x and one.last_moved_y == other.last_moved_y)
        and (one.last_carried_x == other.last_carried_x and one.last_carried_y == other.last_carried_y)
        and (one.pushed_x == other.pushed_x and one.pushed_y == other.pushed_y)
        and (
            one.wall_speed == other.wall_speed and one.balked == other.balked and one.bounced == other.bounced
        )
    )


def has_met_alike(one: State, other: State) -> bool:
    count: i64 = len(one.met)
    if count != len(other.met):
        return False
    for number in range(count):
        if one.met[number] is not other.met[number]:
            return False
    return True
