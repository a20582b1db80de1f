"""The spatial hash and the search of a long outline find all that looking at everything would."""

import math
import random

import pytest

import surefoot as sf
from surefoot.core.geometry import spatial_hash as hashing
from surefoot.core.geometry.edge_search import edges_near
from surefoot.core.state.box import NO_PIECE

LAP = 4000


def area(dice, most):
    left, top = dice.randrange(LAP), dice.randrange(LAP)
    return left, top, left + dice.randrange(most), top + dice.randrange(most)


def touches(thing, bounds, laps=(0,)):
    left, top, right, bottom = bounds
    return any(thing.left + lap <= right and left <= thing.right + lap for lap in laps) and any(
        thing.top + lap <= bottom and top <= thing.bottom + lap for lap in laps
    )


@pytest.mark.parametrize("period", [0, LAP])
def test_each_search_of_the_hash_finds_what_touches_as_fixtures_come_move_and_go(period):
    dice, index = random.Random(period), hashing.SpatialHash(6, period, period)
    fixtures = [hashing.Fixture(NO_PIECE, 0, 0, order) for order in range(300)]
    for fixture in fixtures:
        fixture.layer, fixture.seeks = 1 << dice.randrange(7), dice.choice([0, 1, 6, 9, 127])
    laps, watched = (-period, 0, period), (1000, 1000, 1900, 1900)
    for _ in range(1200):
        moved = dice.choice(fixtures)
        if dice.random() < 0.15:
            hashing.unfile(index, moved)
            continue
        bounds = area(dice, dice.choice([50, 50, 900]))
        hashing.file(index, moved, *bounds)
        filed = [it for it in fixtures if it.shift]
        near = [it for it in filed if touches(it, bounds, laps)]

        count = hashing.search(index, *bounds)
        assert index.found[:count] == near
        count = hashing.search_related(index, moved)
        assert {it for it in near if hashing.are_related(it, moved)} <= set(index.found[:count])
        count = hashing.search_around(index, *watched)
        around = [it for it in index.around[:count] if hashing.reaches(index, it, *watched)]
        assert around == [it for it in filed if touches(it, watched, laps)]


def test_a_long_outline_gives_the_edges_near_an_area_in_order_and_few_others():
    turns = [2 * math.pi * number / 3000 for number in range(3000)]
    ring = [((9000 + 40 * math.sin(90 * it)) * math.cos(it), 9000 * math.sin(it)) for it in turns]
    shape = sf.World().add_shape(ring, "coin")
    piece = max((fixture.piece for fixture in shape._prop.fixtures), key=lambda it: len(it.edges))
    assert len(piece.edges) >= 3000
    for edge in piece.edges[::97]:
        bounds = edge.left - 10**6, edge.top - 10**6, edge.right + 10**6, edge.bottom + 10**6
        found = edges_near(piece, *bounds)
        assert [it for it in found if touches(it, bounds)] == [
            it for it in piece.edges if touches(it, bounds)
        ]
        assert len(found) < 30
