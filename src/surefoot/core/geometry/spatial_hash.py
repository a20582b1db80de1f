"""A spatial hash: it finds the fixtures near a box, at a cost that follows how many there are near it."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from surefoot.core.geometry.pieces import Piece

NO_MOST: Final = 1 << 60
FEW: Final = 6  # up to this many fixtures, looking at them all is quicker than hashing


@final
class Fixture:
    """A piece at a place off the grid: a body, part of a shape, or a cell that does not fit its place."""

    def __init__(self, piece: Piece, x: i64, y: i64, order: i64) -> None:
        self.piece = piece
        self.x = x
        self.y = y
        # The bounds that it is filed under. A body's have room to spare.
        self.left: i64 = 0
        self.top: i64 = 0
        self.right: i64 = 0
        self.bottom: i64 = 0
        self.order = order  # results are sorted by it, so that they never depend on the index's history
        self.column: i64 = 0
        self.row: i64 = 0
        self.shift: i64 = 0  # of its shelf; 0 while it is not filed
        self.bucket_x: i64 = 0
        self.bucket_y: i64 = 0
        self.position: i64 = 0  # in its shelf's list
        self.buried = False  # it is an embedded body's; any number of those can be in one place


@final
class Shelf:
    """Fixtures no larger than 2^shift units, each hashed by the square of that size that holds its top left."""

    def __init__(self, shift: i64) -> None:
        self.shift = shift
        self.fixtures: list[Fixture] = []
        self.buckets: list[list[Fixture]] = [[] for _ in range(8)]


@final
class SpatialHash:
    """A shelf for each size of fixture. On an axis that wraps, `period` is the world's length; else it is 0."""

    def __init__(self, smallest_shift: i64, period_x: i64, period_y: i64) -> None:
        self.smallest_shift = smallest_shift
        self.period_x = period_x
        self.period_y = period_y
        self.shelves: list[Shelf] = []
        self.count: i64 = 0
        self.found: list[Fixture] = []  # the first `found_count` are the last search's result
        self.found_count: i64 = 0
        self.skips_buried = False
        self.most: i64 = NO_MOST  # a search ends when it has found this many


def file_in_place(index: SpatialHash, fixture: Fixture) -> None:
    piece, x, y = fixture.piece, fixture.x, fixture.y
    file(index, fixture, x + piece.left, y + piece.top, x + piece.right, y + piece.bottom)


def file(index: SpatialHash, fixture: Fixture, left: i64, top: i64, right: i64, bottom: i64) -> None:
    """Add the fixture, or give it new bounds."""
    fixture.left = left
    fixture.top = top
    fixture.right = right
    fixture.bottom = bottom
    size = (right - left) | (bottom - top)  # only its highest bit matters
    shift = index.smallest_shift
    while size >> shift:
        shift += 2
    bucket_x = (left % index.period_x if index.period_x else left) >> shift
    bucket_y = (top % index.period_y if index.period_y else top) >> shift
    if bucket_x != fixture.bucket_x or bucket_y != fixture.bucket_y or shift != fixture.shift:
        _refile(index, fixture, shift, bucket_x, bucket_y)


def unfile(index: SpatialHash, fixture: Fixture) -> None:
    if not fixture.shift:
        return
    shelf = _shelf(index, fixture.shift)
    _leave_bucket(shelf, fixture)
    last = shelf.fixtures.pop()
    if last is not fixture:
        shelf.fixtures[fixture.position] = last
        last.position = fixture.position
    fixture.shift = 0
    index.count -= 1


def empty_out(index: SpatialHash) -> None:
    """Forget every fixture, even if the shelves are not in order."""
    for shelf in index.shelves:
        for fixture in shelf.fixtures:
            fixture.shift = 0
    index.shelves = []
    index.count = 0


def search(index: SpatialHash, left: i64, top: i64, right: i64, bottom: i64) -> i64:
    """How many fixtures' bounds touch these, on any lap of a wrapped world. They are first in `index.found`."""
    index.found_count = 0
    for shelf in index.shelves:
        count: i64 = len(shelf.fixtures)
        if count <= FEW or not _search_buckets(index, shelf, count, left, top, right, bottom):
            for fixture in shelf.fixtures:
                if _offer(index, fixture, left, top, right, bottom):
                    break
    if index.found_count > 1:
        _sort_found(index)
    return index.found_count


def search_unburied(index: SpatialHash, left: i64, top: i64, right: i64, bottom: i64) -> i64:
    index.skips_buried = True
    count = search(index, left, top, right, bottom)
    index.skips_buried = False
    return count


def _search_buckets(
    index: SpatialHash, shelf: Shelf, count: i64, left: i64, top: i64, right: i64, bottom: i64
) -> bool:
    """Search by hashing, unless that would cost more than looking at the whole shelf."""
    shift = shelf.shift
    first_x, columns, lap_x = _bucket_span(left, right, shift, index.period_x)
    first_y, rows, lap_y = _bucket_span(top, bottom, shift, index.period_y)
    if columns > count or rows > count or columns * rows > 2 * count:
        return False
    for down in range(rows):
        bucket_y = (first_y + down) % lap_y if lap_y else first_y + down
        for along in range(columns):
            bucket_x = (first_x + along) % lap_x if lap_x else first_x + along
            for fixture in _bucket(shelf, bucket_x, bucket_y):
                if fixture.bucket_x == bucket_x and fixture.bucket_y == bucket_y:
                    if _offer(index, fixture, left, top, right, bottom):
                        return True
    return True


def _bucket_span(low: i64, high: i64, shift: i64, period: i64) -> tuple[i64, i64, i64]:
    """The first bucket that can hold a fixture touching this span, how many can, and how many make a lap."""
    low -= 1 << shift
    if not period:
        return low >> shift, (high >> shift) - (low >> shift) + 1, 0
    lap = ((period - 1) >> shift) + 1
    # The last bucket of a lap may be narrow, so a span across the seam can reach one further.
    return (low % period) >> shift, min(((high - low) >> shift) + 3, lap), lap


def _offer(index: SpatialHash, fixture: Fixture, left: i64, top: i64, right: i64, bottom: i64) -> bool:
    """True once enough have been found."""
    if not (
        spans_touch(fixture.left, fixture.right, left, right, index.period_x)
        and spans_touch(fixture.top, fixture.bottom, top, bottom, index.period_y)
    ) or (fixture.buried and index.skips_buried):
        return False
    if index.found_count == len(index.found):
        index.found.append(fixture)
    else:
        index.found[index.found_count] = fixture
    index.found_count += 1
    return index.found_count >= index.most


def spans_touch(low: i64, high: i64, other_low: i64, other_high: i64, period: i64) -> bool:
    if period:
        return (other_high - low) % period <= high - low + other_high - other_low
    return low <= other_high and other_low <= high


def _sort_found(index: SpatialHash) -> None:
    found, count = index.found, index.found_count
    if count > 24:
        found[:count] = sorted(found[:count], key=_order)
        return
    for end in range(1, count):
        fixture = found[end]
        place = end
        while place > 0 and found[place - 1].order > fixture.order:
            found[place] = found[place - 1]
            place -= 1
        found[place] = fixture


def _order(fixture: Fixture) -> int:
    return fixture.order


def _shelf(index: SpatialHash, shift: i64) -> Shelf:
    for shelf in index.shelves:
        if shelf.shift == shift:
            return shelf
    index.shelves.append(Shelf(shift))
    return index.shelves[-1]


def _bucket(shelf: Shelf, bucket_x: i64, bucket_y: i64) -> list[Fixture]:
    size: i64 = len(shelf.buckets)
    return shelf.buckets[(bucket_x + bucket_y * 7919) & (size - 1)]


def _leave_bucket(shelf: Shelf, fixture: Fixture) -> None:
    bucket = _bucket(shelf, fixture.bucket_x, fixture.bucket_y)
    last = bucket.pop()
    if last is not fixture:
        place: i64 = 0
        while bucket[place] is not fixture:
            place += 1
        bucket[place] = last


def _refile(index: SpatialHash, fixture: Fixture, shift: i64, bucket_x: i64, bucket_y: i64) -> None:
    shelf = _shelf(index, shift)
    if shift == fixture.shift:
        _leave_bucket(shelf, fixture)
    else:
        unfile(index, fixture)
        if len(shelf.fixtures) >= len(shelf.buckets):
            shelf.buckets = [[] for _ in range(4 * len(shelf.buckets))]
            for other in shelf.fixtures:
                _bucket(shelf, other.bucket_x, other.bucket_y).append(other)
        fixture.shift = shift
        fixture.position = len(shelf.fixtures)
        shelf.fixtures.append(fixture)
        index.count += 1
    fixture.bucket_x = bucket_x
    fixture.bucket_y = bucket_y
    _bucket(shelf, bucket_x, bucket_y).append(fixture)
