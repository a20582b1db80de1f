import pytest
from support.mover_scenes import scene

import surefoot as sf


def route(shuttle, ticks):
    places = []
    for _ in range(ticks):
        shuttle.body.world.step()
        places.append(shuttle.body.rect[:2])
    return places


def shuttle(points, start=None, world=None, **settings):
    return sf.Shuttle((world or sf.World()).add(*(start or points[0]), 16, 4), points, **settings)


def test_it_goes_there_and_back_through_anything():
    lift = shuttle([(0, 0), (2, 0), (2, 2)], world=scene(".#P")[0], speed=60)
    assert lift.body.solid and lift.body.mask == 0
    assert route(lift, 9) == [(1, 0), (2, 0), (2, 1), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0), (1, 0)]


def test_a_loop_closes():
    lift = shuttle([(0, 0), (3, 0), (3, 4)], speed=60, loop=True)
    places = route(lift, 24)
    assert places[11] == (0, 0) and places[:12] == places[12:]


def test_it_pauses_at_each_point():
    lift = shuttle([(0, 0), (2, 0)], speed=60, pause=2 / 60)
    assert [x for x, _ in route(lift, 9)] == [1, 2, 2, 2, 1, 0, 0, 0, 1]


def test_its_velocity_is_its_true_speed():
    lift = shuttle([(0, 0), (30, 40)], speed=40, pause=1)
    route(lift, 5)
    assert (lift.body.vx, lift.body.vy) == pytest.approx((24, 32))
    route(lift, 80)
    assert (*lift.body.rect[:2], lift.body.vx, lift.body.vy) == (30, 40, 0, 0)


def test_it_keeps_time_round_corners_and_never_drifts():
    lift = shuttle([(0.1, 0.2), (30.1, 40.2)], speed=70)
    start = lift.body.rect[:2]
    assert route(lift, 6000)[-1] == pytest.approx(start, abs=1e-3)  # 70 round trips


def test_it_goes_to_a_single_point_and_stays():
    lift = shuttle([(3, 0)], start=(0, 0), speed=60)
    assert [x for x, _ in route(lift, 5)] == [1, 2, 3, 3, 3]
    assert lift.body.vx == 0


def test_it_waits_rather_than_crush_and_then_carries_on():
    world, victim = scene("... ... .P. ###")
    lift = shuttle([(16, 0), (16, 44)], world=world, speed=240)
    assert route(lift, 30)[-1] == (16, 30)
    assert lift.body.vy == 0 and "squish" in [contact.kind for contact in world.step()]
    world.remove(victim)
    assert [y for _, y in route(lift, 5)] == [32, 36, 40, 44, 40]


def test_it_crosses_the_seam_of_a_wrapped_world():
    world = sf.World(sf.from_text(["...."]), edges="wrap")
    lift = shuttle([(60, 0), (160, 0)], world=world, speed=600)
    assert [x for x, _ in route(lift, 20)] == [(160 - abs(100 - 10 * n)) % 64 for n in range(1, 21)]


def test_a_teleport_starts_the_route_again():
    lift = shuttle([(0, 0), (50, 0)], speed=60)
    route(lift, 70)
    lift.body.teleport(0, 0)
    assert route(lift, 2) == [(1, 0), (2, 0)]


def test_any_speed_ends():
    assert 0 <= route(shuttle([(0, 0), (1, 0)], speed=1e30), 3)[-1][0] <= 1


def test_minus_113_is_an_ordinary_number():
    # It is the float that the compiled build uses to signal an error.
    lift = shuttle([(-113, -113), (-226, -113)], speed=113 * 60)
    assert route(lift, 3) == [(-226, -113), (-113, -113), (-226, -113)]
