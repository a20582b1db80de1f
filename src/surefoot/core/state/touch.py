"""What a search or a sweep found. These are reused, so each is valid only until the next."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from surefoot.core.geometry.pieces import Edge, Piece


@final
class Spot:
    """A piece at an offset, on one lap of the world."""

    def __init__(self, piece: Piece) -> None:
        self.piece = piece
        self.x: i64 = 0
        self.y: i64 = 0
        self.column: i64 = 0
        self.row: i64 = 0


@final
class Spots:
    """A list that reuses its items; the first `count` are in use."""

    def __init__(self) -> None:
        self.items: list[Spot] = []
        self.count: i64 = 0


@final
class Touch:
    """An edge that a sweep ended against."""

    def __init__(self, edge: Edge) -> None:
        self.edge = edge
        self.x: i64 = 0  # the edge's offset
        self.y: i64 = 0
        self.column: i64 = 0
        self.row: i64 = 0
        self.direction: i64 = 0  # of the sweep
        self.tilted = False  # the box's corner is on a slope, so the normal is the edge's and not the box's
        self.front: i64 = 0  # how far along the direction they touch
        self.low: i64 = 0  # the part across the direction that they share
        self.high: i64 = 0
        self.batch: i64 = 0  # touches that were kept together share a number
        self.approached = False  # the sweep had some way to go to it
        self.passed = False  # the body only walked over it


def touch_place(touch: Touch) -> tuple[float, float]:
    """The middle of what is shared, in units."""
    along = float(-touch.front if touch.direction & 2 else touch.front)
    across = float(touch.low + touch.high) * 0.5
    return (across, along) if touch.direction & 1 else (along, across)


def add_spot(spots: Spots, piece: Piece, x: i64, y: i64, column: i64, row: i64) -> None:
    if spots.count == len(spots.items):
        spots.items.append(Spot(piece))
    spot = spots.items[spots.count]
    spots.count += 1
    spot.piece = piece
    spot.x = x
    spot.y = y
    spot.column = column
    spot.row = row
