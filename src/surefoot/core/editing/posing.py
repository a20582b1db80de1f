"""Put a shape in a pose, meeting nothing on the way."""

from __future__ import annotations

from typing import Final

from surefoot.core.collision.invalidation import close_lanes_near
from surefoot.core.collision.strides import Placing
from surefoot.core.editing.terrain import (
    Prop,
    Terrain,
    forget_terrain_of,
    hash_for,
    note_features,
    shape_pieces,
)
from surefoot.core.geometry.outlines import Corner, fit_to_turn, is_convex, is_sliver
from surefoot.core.geometry.pieces import BLOCKS, Piece, pose_of
from surefoot.core.geometry.poses import Pose, Track, corner_in, is_turned_alike
from surefoot.core.geometry.spatial_hash import Fixture, file_in_place, unfile
from surefoot.core.state.space import Space

FIXTURE_BITS: Final = 20  # a shape that has moved numbers its fixtures in these


def pieces_in(prop: Prop, pose: Pose) -> list[Piece]:
    outlines: list[tuple[list[Corner], bool]] = []
    for outline, closed in prop.outlines:
        corners = [_corner(pose, corner) for corner in fit_to_turn(outline, closed)]
        is_line = closed and pose.sine * pose.cosine != 0.0 and is_sliver(outline)
        # A sliver becomes a line. That would make a one-way's underside a floor too, so a one-way stays a polygon
        # unless rounding may have twisted it.
        if is_line and not (prop.source.tile.one_way and is_convex(corners)):
            outlines.append(([*corners, corners[0]], False))  # a line blocks from both sides
        else:
            outlines.append((corners, closed))
    return shape_pieces(prop.source, outlines)


def origins_of(prop: Prop, old: Placing, new: Placing) -> dict[Corner, Corner]:
    """Where each corner of the new edges was in the old pose; nothing if they are the same edges."""
    origins: dict[Corner, Corner] = {}
    if new.pieces is old.pieces:
        return origins
    for outline, closed in prop.outlines:
        fit = fit_to_turn(outline, closed)
        after, before = [_corner(new.pose, it) for it in fit], [_corner(old.pose, it) for it in fit]
        if new.use == BLOCKS and not prop.source.tile.solid:  # a ladder's top is that of its bounds
            after, before = _bounds(after), _bounds(before)
        origins.update(zip(after, before, strict=True))
    return origins


def _bounds(corners: list[Corner]) -> list[Corner]:
    xs, ys = [x for x, _ in corners], [y for _, y in corners]
    return [(x, y) for x in (min(xs), max(xs)) for y in (min(ys), max(ys))]


def _corner(pose: Pose, corner: Corner) -> Corner:
    x, y = corner_in(pose, corner[0], corner[1])
    return int(x), int(y)


def set_track(terrain: Terrain, prop: Prop, track: Track | None) -> None:
    """None makes it a shape that has never moved."""
    old = prop.source.track
    if track is None:
        pieces = shape_pieces(prop.source, prop.outlines)
    elif old is not None and is_turned_alike(old.now, track.now):
        pieces = prop.source.pieces
    else:
        pieces = pieces_in(prop, track.now)
    put_in_pose(terrain, prop, track, pieces)
    if track is None:
        terrain.moved.discard(prop.source.target)
    else:
        terrain.moved.add(prop.source.target)


def put_in_pose(terrain: Terrain, prop: Prop, track: Track | None, pieces: list[Piece]) -> None:
    space, source = terrain.space, prop.source
    if source.track is None or not source.tile.solid:  # lanes rest only on shapes that have never moved
        forget_terrain_of(space, prop, source.track is not None)
    if pieces is not source.pieces:
        for fixture in prop.fixtures:
            unfile(hash_for(space, fixture), fixture)
        first = prop.number + 1 if track is None else prop.number << FIXTURE_BITS
        prop.fixtures = [Fixture(piece, 0, 0, first + number) for number, piece in enumerate(pieces)]
        source.pieces = pieces
        note_features(space, source)
    source.track = track
    space.has_moving_shapes = True
    space.restless[source] = None
    pose = pose_of(source)
    for fixture in prop.fixtures:
        fixture.x, fixture.y = pose.x, pose.y
        if prop.alive:
            file_in_place(hash_for(space, fixture), fixture)
    _close_lanes(space, prop)
    if track is None or not source.tile.solid:
        forget_terrain_of(space, prop, track is not None)


def _close_lanes(space: Space, prop: Prop) -> None:
    """Where it now is. No lane rests on a shape that can move, so none minds that it has left."""
    for fixture in prop.fixtures:
        if fixture.shift:
            close_lanes_near(space, fixture.left - 1, fixture.top - 1, fixture.right + 1, fixture.bottom + 1)
