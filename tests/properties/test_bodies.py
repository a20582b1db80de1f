"""Bodies against bodies: meeting within a tick, and riding on stacks of lifts."""

from hypothesis import given, settings
from hypothesis import strategies as st
from support.oracle import Thing, box_of, corners, crosses, grown, overlaps, units
from support.worlds import DIRECTIONS

import surefoot as sf

seeded = settings(max_examples=150, derandomize=True, deadline=None)


def quarters(low, high):
    return st.integers(low * 4, high * 4).map(lambda number: number / 4)


places = quarters(0, 60)
sizes = quarters(1, 24)
strides = st.one_of(quarters(-8, 8), quarters(-80, 80))


@seeded
@given(
    st.lists(st.tuples(places, places, sizes, sizes, strides, strides), min_size=2, max_size=6),
    st.sampled_from([*DIRECTIONS, None]),
    st.sampled_from([1, 1000]),
)
def test_bodies_meet_if_they_are_in_one_place_at_one_moment(flights, up, haste):
    world = sf.World(gravity=0)
    bodies = [
        world.add(*flight[:4], up=up, vx=flight[4] * haste * 60, vy=flight[5] * haste * 60)
        for flight in flights
    ]
    starts = {body: box_of(*body.rect) for body in bodies}
    told = [(contact.body, contact.kind, contact.target) for contact in world.step()]
    for body, flight in zip(bodies, flights, strict=True):
        for other, its_flight in zip(bodies, flights, strict=True):
            if other is body:
                continue
            # As the other sees it. Legs end on whole units, so a graze may go either way.
            dx, dy = (units((flight[axis] - its_flight[axis]) * haste) for axis in (4, 5))
            obstacle = Thing(None, corners(starts[other]))
            entered = told.count((body, "enter", other))
            assert crosses(grown(starts[body], -2), dx, dy, obstacle) <= entered
            assert entered <= crosses(grown(starts[body], 2), dx, dy, obstacle)
            together = overlaps(box_of(*body.rect), Thing(None, corners(box_of(*other.rect))))
            assert told.count((body, "exit", other)) == entered - together


@seeded
@given(
    st.lists(st.tuples(sizes, sizes, st.booleans()), min_size=2, max_size=5),
    st.lists(st.tuples(strides, strides, st.booleans()), min_size=1, max_size=6),
    st.sampled_from(DIRECTIONS),
    st.permutations(range(5)),
)
def test_a_stack_keeps_its_shape_however_its_lift_moves(storeys, lurches, up, order):
    rects, level = [], 0
    for width, height, _ in storeys:
        near = -level - height if sum(up) < 0 else level
        rects.append((-width / 2, near, width, height) if up[1] else (near, -width / 2, height, width))
        level += height
    world, bodies = sf.World(), {}
    for number in [number for number in order if number < len(rects)]:
        options = {"one_way": up} if storeys[number][2] else {"solid": number < len(rects) - 1}
        if number == 0:
            options |= {"mask": 0, "gravity_scale": 0}
        bodies[number] = world.add(*rects[number], up=up, **options)
    lift, x, y = bodies[0], 0, 0
    for dx, dy, in_a_tick in lurches:
        if in_a_tick:
            lift.vx, lift.vy = dx * 60, dy * 60
            contacts = world.step()
        else:
            contacts = lift.move(dx, dy)
        x, y = x + dx, y + dy
        assert all(contact.kind != "squish" for contact in contacts)
        for number, body in bodies.items():
            assert (body.x, body.y) == (rects[number][0] + x, rects[number][1] + y)
            assert number == 0 or body.floor is bodies[number - 1]
