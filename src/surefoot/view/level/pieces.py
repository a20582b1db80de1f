"""What is drawn when there is no picture: a piece of the level, known by its role and outline."""

from typing import NamedTuple

import pygame

from surefoot.model import rects
from surefoot.model.cells import Outline
from surefoot.model.constants import Point, Rect
from surefoot.model.roles import role_of
from surefoot.model.tile import Tile
from surefoot.view.drawing import areas


class Whole(NamedTuple):
    """What is known of a piece from all its corners."""

    rect: Rect
    clockwise: tuple[bool, ...]  # for each outline


class Piece(NamedTuple):
    """One cell or object. Equal pieces look the same, so one image serves them all."""

    role: str
    tile: Tile | None
    outlines: tuple[Outline, ...]  # px from the piece's origin
    cell_size: Point | None = None  # if it is in a cell
    joined: tuple[bool, ...] = (False,) * 4  # whether ground goes on above, below, left and right of the cell
    whole: Whole | None = None  # if its outlines have been cut short where they are out of view

    @property
    def rect(self) -> Rect:
        if self.whole:
            return self.whole.rect
        return rects.bounds(point for outline in self.outlines for point in outline.points)


def cell_piece(tile: Tile | None, outlines: tuple[Outline, ...], size: Point) -> Piece:
    if not outlines:
        shape = tile.shape if tile and tile.shape else rects.corners((0, 0, 1, 1))
        outlines = (Outline(tuple((x * size[0], y * size[1]) for x, y in shape)),)
    return Piece(role_of(tile), tile, outlines, size)


def free_piece(
    role: str, tile: Tile | None, outlines: tuple[Outline, ...], whole: Whole | None = None
) -> tuple[Piece, Point]:
    """A piece from outlines in level px, and the origin that it is drawn from."""
    left, top, width, height = Piece(role, tile, outlines, whole=whole).rect
    moved = (Outline(tuple((x - left, y - top) for x, y in points), closed) for points, closed in outlines)
    whole = whole and whole._replace(rect=(0, 0, width, height))
    return Piece(role, tile, tuple(moved), whole=whole), (left, top)


def border(piece: Piece, a: Point, b: Point) -> int | None:
    """Which side of its cell an edge lies along, as an index into `joined`."""
    if piece.cell_size is not None:
        width, height = piece.cell_size
        for side, (axis, place) in enumerate(((1, 0), (1, height), (0, 0), (0, width))):
            if abs(a[axis] - place) < 0.5 and abs(b[axis] - place) < 0.5:
                return side
    return None


def filled_sides(piece: Piece) -> tuple[bool, ...]:
    """The sides of its cell that a piece of ground covers for most of their length."""
    lengths = [0.0] * 4
    if piece.cell_size and piece.tile and piece.tile.solid and not piece.tile.one_way:
        for outline in piece.outlines:
            for a, b in areas.sides(*outline):
                side = border(piece, a, b)
                if side is not None:
                    lengths[side] += abs(a[side // 2] - b[side // 2]) / piece.cell_size[side // 2]
    return tuple(length > 0.75 for length in lengths)


def open_edges(piece: Piece, area: Rect) -> list[tuple[Point, Point, Point]]:
    """The ends and outward normal of each edge near `area` that no neighbour hides. A polyline's point up."""
    left, top, right, bottom = area[0], area[1], area[0] + area[2], area[1] + area[3]
    edges = []
    for index, (points, closed) in enumerate(piece.outlines):
        clockwise = piece.whole.clockwise[index] if piece.whole else areas.is_clockwise(points)
        for a, b in areas.sides(points, closed):
            (ax, ay), (bx, by) = a, b
            if ax < left > bx or ax > right < bx or ay < top > by or ay > bottom < by:
                continue
            side = border(piece, a, b)
            along = pygame.Vector2(b) - a
            if along.length() > 1e-3 and (side is None or not piece.joined[side]):
                along = along.normalize() * (1 if (clockwise if closed else along.x >= 0) else -1)
                edges.append((a, b, (along.y, -along.x)))
    return edges
