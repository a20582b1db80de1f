"""A spatial hash: it finds the fixtures near a box, at a cost that follows how many there are near it."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from surefoot.core.geometry.pieces import Piece

NO_MOST: Final = 1 << 60
FEW: Final = 16  # up to this many fixtures, looking at them all is quicker than hashing
MOST_SHELVES: Final = 32  # past this, the layers with the fewest fixtures share one
EVERY_LAYER: Final = -1
STRIDE: Final = 47597  # buckets from one row to the next; in a table of any size, it keeps near squares apart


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
        self.shelf: i64 = 0
        self.position: i64 = 0  # in its shelf's list
        self.slot: i64 = 0  # in its bucket
        # What it is, and what it looks for; see `search_related`. They may change only while it is not filed.
        self.layer: i64 = EVERY_LAYER
        self.seeks: i64 = EVERY_LAYER
        self.buried = False  # it is an embedded body's; any number of those can be in one place


@final
class Shelf:
    """Fixtures no larger than 2^shift units, each hashed by the square of that size that holds its top left."""

    def __init__(self, shift: i64) -> None:
        self.shift = shift
        self.layer: i64 = EVERY_LAYER
        self.seeks: i64 = EVERY_LAYER
        self.fixtures: list[Fixture] = []
        self.buckets: list[list[Fixture]] = [[] for _ in range(8)]


@final
class SpatialHash:
    """A shelf for each size and kind of fixture. On an axis that wraps, `period` is the world's length; else 0."""

    def __init__(self, smallest_shift: i64, period_x: i64, period_y: i64) -> None:
        self.smallest_shift = smallest_shift
        self.period_x = period_x
        self.period_y = period_y
        self.wraps = period_x != 0 or period_y != 0
        self.shelves: list[Shelf] = []
        self.count: i64 = 0
        self.found: list[Fixture] = []  # the first `found_count` are the last search's result
        self.found_count: i64 = 0
        self.skips_buried = False
        self.most: i64 = NO_MOST  # a search ends when it has found this many
        # All that touch an area round a recent search, until another comes or any goes; see `search_around`.
        self.around: list[Fixture] = []
        self.around_count: i64 = -1
        self.around_left: i64 = 0
        self.around_top: i64 = 0
        self.around_right: i64 = 0
        self.around_bottom: i64 = 0


def file_in_place(index: SpatialHash, fixture: Fixture) -> None:
    piece, x, y = fixture.piece, fixture.x, fixture.y
    file(index, fixture, x + piece.left, y + piece.top, x + piece.right, y + piece.bottom)


def file(index: SpatialHash, fixture: Fixture, left: i64, top: i64, right: i64, bottom: i64) -> None:
    """Add the fixture, or give it new bounds."""
    was_around = index.around_count < 0 or (fixture.shift != 0 and _is_around(index, fixture))
    fixture.left = left
    fixture.top = top
    fixture.right = right
    fixture.bottom = bottom
    if not was_around and _is_around(index, fixture):
        index.around_count = -1
    size = (right - left) | (bottom - top)  # only its highest bit matters
    shift = index.smallest_shift
    while size >> shift:
        shift += 2
    bucket_x = (left % index.period_x if index.period_x else left) >> shift
    bucket_y = (top % index.period_y if index.period_y else top) >> shift
    if bucket_x != fixture.bucket_x or bucket_y != fixture.bucket_y or shift != fixture.shift:
        _refile(index, fixture, shift, bucket_x, bucket_y)


def _is_around(index: SpatialHash, fixture: Fixture) -> bool:
    return reaches(
        index, fixture, index.around_left, index.around_top, index.around_right, index.around_bottom
    )


def unfile(index: SpatialHash, fixture: Fixture) -> None:
    if not fixture.shift:
        return
    index.around_count = -1
    shelf = index.shelves[fixture.shelf]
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
    index.around_count = -1
    index.count = 0


def search(index: SpatialHash, left: i64, top: i64, right: i64, bottom: i64) -> i64:
    """How many fixtures' bounds touch these, on any lap of a wrapped world. They are first in `index.found`."""
    index.found_count = 0
    for shelf in index.shelves:
        _search_shelf(index, shelf, left, top, right, bottom)
    if index.found_count > 1:
        _sort_found(index)
    return index.found_count


def search_unburied(index: SpatialHash, left: i64, top: i64, right: i64, bottom: i64) -> i64:
    """As `search`, but without the embedded bodies."""
    index.skips_buried = True
    count = search(index, left, top, right, bottom)
    index.skips_buried = False
    return count


def search_related(index: SpatialHash, fixture: Fixture) -> i64:
    """As `search` over a fixture's bounds, but it may leave out any that are not related to it."""
    index.found_count = 0
    for shelf in index.shelves:
        if shelf.layer & fixture.seeks or shelf.seeks & fixture.layer:
            _search_shelf(index, shelf, fixture.left, fixture.top, fixture.right, fixture.bottom)
    if index.found_count > 1:
        _sort_found(index)
    return index.found_count


def are_related(fixture: Fixture, other: Fixture) -> bool:
    return fixture.layer & other.seeks != 0 or other.layer & fixture.seeks != 0


def search_around(index: SpatialHash, left: i64, top: i64, right: i64, bottom: i64) -> i64:
    """For a caller that looks many times in about one place, as a body's sweeps do.

    The first so many of `index.around` are in order, and include all that `search` would find.
    """
    if (
        index.around_count < 0
        or left < index.around_left
        or right > index.around_right
        or top < index.around_top
        or bottom > index.around_bottom
    ):
        margin = 1 << (index.smallest_shift - 1)  # about a cell
        index.around_count = -1
        index.around_left, index.around_top = left - margin, top - margin
        index.around_right, index.around_bottom = right + margin, bottom + margin
        count = search(index, index.around_left, index.around_top, index.around_right, index.around_bottom)
        index.around, index.found = index.found, index.around
        index.around_count = count
    return index.around_count


def reaches(index: SpatialHash, fixture: Fixture, left: i64, top: i64, right: i64, bottom: i64) -> bool:
    """Whether the bounds that it is filed under touch an area."""
    if index.wraps:
        return _reaches_on_any_lap(index, fixture, left, top, right, bottom)
    return fixture.left <= right and left <= fixture.right and fixture.top <= bottom and top <= fixture.bottom


def _reaches_on_any_lap(
    index: SpatialHash, fixture: Fixture, left: i64, top: i64, right: i64, bottom: i64
) -> bool:
    return spans_touch(fixture.left, fixture.right, left, right, index.period_x) and spans_touch(
        fixture.top, fixture.bottom, top, bottom, index.period_y
    )


def _search_shelf(index: SpatialHash, shelf: Shelf, left: i64, top: i64, right: i64, bottom: i64) -> None:
    count: i64 = len(shelf.fixtures)
    if count <= FEW or not _search_buckets(index, shelf, count, left, top, right, bottom):
        for fixture in shelf.fixtures:
            if reaches(index, fixture, left, top, right, bottom) and _take(index, fixture):
                break


def _search_buckets(
    index: SpatialHash, shelf: Shelf, count: i64, left: i64, top: i64, right: i64, bottom: i64
) -> bool:
    """Search by hashing, unless that would cost more than looking at the whole shelf."""
    shift = shelf.shift
    first_x, columns, lap_x = _bucket_span(left, right, shift, index.period_x)
    first_y, rows, lap_y = _bucket_span(top, bottom, shift, index.period_y)
    if columns > count or rows > count or columns * rows > 2 * count:
        return False
    buckets = shelf.buckets
    size: i64 = len(buckets)
    for down in range(rows):
        bucket_y = (first_y + down) % lap_y if lap_y else first_y + down
        for along in range(columns):
            bucket_x = (first_x + along) % lap_x if lap_x else first_x + along
            for fixture in buckets[(bucket_x + bucket_y * STRIDE) & (size - 1)]:
                if fixture.bucket_x == bucket_x and fixture.bucket_y == bucket_y:
                    if reaches(index, fixture, left, top, right, bottom) and _take(index, fixture):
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


def _take(index: SpatialHash, fixture: Fixture) -> bool:
    """True once enough have been found."""
    if fixture.buried and index.skips_buried:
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


def _shelf_for(index: SpatialHash, shift: i64, layer: i64, seeks: i64) -> i64:
    count: i64 = len(index.shelves)
    free = count
    for number in range(count):
        shelf = index.shelves[number]
        if shelf.shift == shift and shelf.layer == layer and shelf.seeks == seeks:
            return number
        if not shelf.fixtures:
            free = number
    if free == count:
        free = _clear_least_shelf(index) if count >= MOST_SHELVES and layer & seeks != EVERY_LAYER else -1
        if free < 0:
            free = count
            index.shelves.append(Shelf(shift))
    shelf = index.shelves[free]
    shelf.shift, shelf.layer, shelf.seeks = shift, layer, seeks
    return free


def _clear_least_shelf(index: SpatialHash) -> i64:
    """Move its fixtures to a shelf for every layer, and return its number; or -1 if all shelves are such."""
    sizes = [
        (len(it.fixtures), number)
        for number, it in enumerate(index.shelves)
        if it.layer & it.seeks != EVERY_LAYER
    ]
    if not sizes:
        return -1
    least: i64 = min(sizes)[1]
    shelf = index.shelves[least]
    shared = _shelf_for(index, shelf.shift, EVERY_LAYER, EVERY_LAYER)
    for fixture in shelf.fixtures.copy():
        unfile(index, fixture)
        _shelve(index, fixture, shared)
        _enter_bucket(index.shelves[shared], fixture)
    return least


def _bucket(shelf: Shelf, bucket_x: i64, bucket_y: i64) -> list[Fixture]:
    size: i64 = len(shelf.buckets)
    return shelf.buckets[(bucket_x + bucket_y * STRIDE) & (size - 1)]


def _enter_bucket(shelf: Shelf, fixture: Fixture) -> None:
    bucket = _bucket(shelf, fixture.bucket_x, fixture.bucket_y)
    fixture.slot = len(bucket)
    bucket.append(fixture)


def _leave_bucket(shelf: Shelf, fixture: Fixture) -> None:
    bucket = _bucket(shelf, fixture.bucket_x, fixture.bucket_y)
    last = bucket.pop()
    if last is not fixture:
        bucket[fixture.slot] = last
        last.slot = fixture.slot


def _refile(index: SpatialHash, fixture: Fixture, shift: i64, bucket_x: i64, bucket_y: i64) -> None:
    if shift == fixture.shift:
        _leave_bucket(index.shelves[fixture.shelf], fixture)
    else:
        unfile(index, fixture)
        _shelve(index, fixture, _shelf_for(index, shift, fixture.layer, fixture.seeks))
    fixture.bucket_x = bucket_x
    fixture.bucket_y = bucket_y
    _enter_bucket(index.shelves[fixture.shelf], fixture)


def _shelve(index: SpatialHash, fixture: Fixture, number: i64) -> None:
    """It is not yet in a bucket."""
    shelf = index.shelves[number]
    if len(shelf.fixtures) >= len(shelf.buckets):
        shelf.buckets = [[] for _ in range(4 * len(shelf.buckets))]
        for other in shelf.fixtures:
            _enter_bucket(shelf, other)
    fixture.shelf, fixture.shift, fixture.position = number, shelf.shift, len(shelf.fixtures)
    shelf.fixtures.append(fixture)
    index.count += 1
