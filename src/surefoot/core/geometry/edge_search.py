"""The edges of a piece that are near an area, at a cost that does not follow the length of its outline."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from surefoot.core.geometry.pieces import Edge, Piece, Stretch, trace_rect

SHORT: Final = 12  # edges; up to this many are quicker to test than to search


def edges_near(piece: Piece, left: i64, top: i64, right: i64, bottom: i64) -> list[Edge]:
    """In order, all that touch an area in the piece's coordinates, and perhaps others. Do not change the list."""
    if len(piece.edges) <= SHORT:
        if not piece.edges and piece.is_rect:  # a body's, which has had no use for them until now
            trace_rect(piece, piece.left, piece.top, piece.right, piece.bottom)
        return piece.edges
    found: list[Edge] = []
    _collect(piece.edges, _tree_of(piece), left, top, right, bottom, found)
    return found


def index_edges(piece: Piece) -> None:
    """Do now what the first search would, which in mid-play could be felt."""
    if len(piece.edges) > SHORT:
        _tree_of(piece)


def _tree_of(piece: Piece) -> Stretch:
    tree = piece.tree
    if tree is None:
        tree = piece.tree = _grow(piece.edges, 0, len(piece.edges))
    return tree


def _collect(
    edges: list[Edge], stretch: Stretch, left: i64, top: i64, right: i64, bottom: i64, found: list[Edge]
) -> None:
    if stretch.left > right or stretch.right < left or stretch.top > bottom or stretch.bottom < top:
        return
    for half in stretch.halves:
        _collect(edges, half, left, top, right, bottom, found)
    if not stretch.halves:
        for number in range(stretch.first, stretch.end):
            found.append(edges[number])


def _grow(edges: list[Edge], first: i64, end: i64) -> Stretch:
    stretch = Stretch(first, end)
    edge = edges[first]
    stretch.left, stretch.top, stretch.right, stretch.bottom = edge.left, edge.top, edge.right, edge.bottom
    if 2 * (end - first) <= SHORT:
        for number in range(first, end):
            edge = edges[number]
            _widen(stretch, edge.left, edge.top, edge.right, edge.bottom)
        return stretch
    middle = (first + end) >> 1
    stretch.halves = [_grow(edges, first, middle), _grow(edges, middle, end)]
    for half in stretch.halves:
        _widen(stretch, half.left, half.top, half.right, half.bottom)
    return stretch


def _widen(stretch: Stretch, left: i64, top: i64, right: i64, bottom: i64) -> None:
    stretch.left, stretch.top = min(stretch.left, left), min(stretch.top, top)
    stretch.right, stretch.bottom = max(stretch.right, right), max(stretch.bottom, bottom)
