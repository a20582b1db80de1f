"""Faults that users of other engines have reported, each as one small case."""

import pytest
from support.drawn import TICKS, kinds, lift, run, scene, ticks

import surefoot as sf


def hold(world, body, speed, ticks):
    """Press sideways at `speed` px a tick, yielding each tick's contacts."""
    for _ in range(ticks):
        body.vx = speed * TICKS
        yield world.step()


def test_a_flat_tiled_floor_is_no_wall():
    world, body = scene("P....... ########")
    for contacts in hold(world, body, 1.7, 50):
        assert body.y == 2 and not body.on_wall
        assert all(contact.normal == sf.UP for contact in contacts)
    assert body.x == pytest.approx(87, abs=1e-3)


def test_gliding_under_a_tiled_ceiling_does_not_snag():
    world, _ = scene("######## ........")
    body = world.add(2, 16, 12, 14, gravity_scale=0)
    assert not any(hold(world, body, 2, 40))
    assert (body.x, body.on_ceiling, body.on_wall) == (82, True, False)


def test_a_body_enters_a_gap_of_exactly_its_size():
    world, body = scene(".P. #.# #.# ###", (16, 16))
    run(world, 60)
    assert (body.x, body.y) == (16, 32)


def test_whole_tile_steps_stay_in_an_exact_corridor():
    _, body = scene("##### P...# #####", (16, 16))
    for _ in range(5):
        for step in ((16, 0), (0, -16), (0, 16)):
            body.move(*step)
            assert body.y == 16
    assert body.x == 48


def test_pressing_into_a_wall_does_not_lift():
    world, body = scene("#P #. #. ##")
    body.move(-2, 0)
    heights = [body.y for _ in hold(world, body, -3, 60)]
    assert heights == sorted(heights)
    assert (body.x, body.feet[1]) == (16, 48)


def test_pressing_into_a_wall_does_not_drop_through_the_floor():
    world, body = scene("..# ..# P.# ###")
    for tick, _ in enumerate(hold(world, body, 3, 300)):
        if tick % 30 == 0:
            body.vy = -3 * TICKS
        assert body.x + 12 <= 32 and body.feet[1] <= 48


@pytest.mark.parametrize(
    ("move", "end"),
    [((-100, 0), (16, 34)), ((100, 0), (52, 34)), ((0, -100), (34, 16)), ((0, 100), (34, 50))],
)
def test_stops_are_flush_on_every_side(move, end):
    _, body = scene("##### #...# #.P.# #...# #####")
    assert "hit" in kinds(body.move(*move))
    assert (body.x, body.y) == end


@pytest.mark.parametrize("speed", [None, 0, 0.001])
def test_the_floor_flag_is_steady(speed):
    world, body = scene(".P. ###", gravity_scale=1 if speed is None else 0)
    for _ in range(100):
        body.vy = (speed or 0) * TICKS
        world.step()
        assert body.on_floor


def test_an_idle_body_does_not_creep_downhill():
    world, body = scene(".P. ./# /##")
    run(world, 30)
    landed = body.rect
    run(world, 600)
    assert body.rect == landed == (18, 4, 12, 14)


@pytest.mark.parametrize("speed", [1, 3, 6, 40])
def test_walking_downhill_stays_on_the_floor(speed):
    world, body = scene(r"P...... #\..... ##\.... #######")
    while body.x < 80:
        next(hold(world, body, speed, 1))
        assert body.on_floor


def test_the_tip_of_a_peak_is_solid():
    world, body = scene(r"...... P./\.. ######")
    for speed in (2, -2):
        for _ in hold(world, body, speed, 40):
            nearest = max(0, body.x - 48, 48 - body.x - 12)
            assert body.on_floor and body.feet[1] == min(32, 16 + nearest)
    dropped = world.spawn((48, 0), 12, 14)
    run(world, 60)
    assert dropped.feet == (48, 16)


def test_a_slope_that_ends_at_a_wall_does_not_shake():
    world, body = scene("...# ...# P./# ####")
    places = [(body.rect, body.on_floor) for _ in hold(world, body, 2, 200)]
    assert set(places[20:]) == {((36, 18, 12, 14), True)}


def test_a_slope_past_the_limit_is_a_wall():
    world, body = scene(".../ P./# ####", max_slope=30)
    contacts = [contact for tick in hold(world, body, 3, 60) for contact in tick]
    assert (body.x + 12, body.feet[1], body.on_wall) == (32, 32, True)
    assert sum(contact.normal[0] < 0 for contact in contacts) == 1


def test_a_patrol_turns_at_a_cliff_that_ends_in_a_slope():
    world, body = scene(r"#P.... ###\.. ####..")
    sf.Patrol(body, speed=TICKS)
    lowest = []
    for _ in range(1000):
        world.step()
        assert body.on_floor
        lowest.append(body.feet[1])
    assert max(lowest) > 16 and len(set(lowest[-200:])) > 1


def test_a_jump_that_falls_short_is_not_pulled_up():
    def jump(drawing):
        world, body = scene(drawing)
        body.vy = -((2 * 900 * 28) ** 0.5)
        return [body.feet[1] for _ in ticks(world, 60)]

    path = jump("... === .P. ###")
    assert path == jump("... ... .P. ###")
    assert min(path) == pytest.approx(20, abs=0.1) and path[-1] == 48


def test_one_drop_passes_one_platform():
    world, body = scene(".P. === === ###")
    assert body.drop_through()
    run(world, 100)
    assert body.feet[1] == 32


@pytest.mark.parametrize("speed", [1, 5, 20])
@pytest.mark.parametrize("start", [2, -90])
def test_a_rising_one_way_keeps_its_rider(speed, start):
    world = sf.World()
    body = world.add(18, start, 12, 14)
    platform = lift(world, 0, 16, 48, 16, one_way=True, vy=-speed * TICKS)
    gaps = [platform.y - body.feet[1] for _ in ticks(world, 60)]
    assert set(gaps[gaps.index(0) :]) == {0}


@pytest.mark.parametrize("speed", [3, 8, 500])
def test_a_descending_platform_keeps_its_rider(speed):
    world = sf.World()
    body = world.add(18, 2, 12, 14)
    platform = lift(world, 0, 16, 48, 16)
    for tick in range(60):
        platform.vy = (speed if tick < 30 else -speed) * TICKS
        world.step()
        assert body.on_floor and body.feet[1] == platform.y


def test_a_crusher_squishes_and_stops():
    world, body = scene("... ... .P. ###")
    crusher = lift(world, 0, 0, 48, 16, vy=2 * TICKS)
    squished = ["squish" in kinds(world.step(), body) for _ in range(20)]
    assert squished == [False] * 9 + [True] * 11
    assert (body.feet[1], crusher.y + 16) == (48, 34)


@pytest.mark.parametrize(("x", "allowed"), [(18, False), (47, False), (48, True)])
def test_standing_up_needs_headroom(x, allowed):
    _, body = scene("###.. .P... #####")
    body.teleport(x, 18)
    assert body.resize(12, 28) is allowed
    assert body.rect == ((x, 4, 12, 28) if allowed else (x, 18, 12, 14))


def test_spawning_inside_a_wall_returns_at_once():
    world, _ = scene("######### " * 9)
    body = world.add(66, 66, 12, 14)
    assert kinds(world.step()) == ["squish"]
    assert body.embedded and body.rect == (66, 66, 12, 14)


@pytest.mark.parametrize("distance", [40, 1000, 1e30])
def test_a_fast_fall_stops_at_the_floor(distance):
    _, body = scene("P . . #")
    body.move(0, distance)
    assert body.feet[1] == 48


def test_a_fast_body_notices_a_trigger():
    _, body = scene("P..o....", (4, 4))
    assert [(contact.kind, contact.tag) for contact in body.move(100, 0)] == [
        ("enter", "coin"),
        ("exit", "coin"),
    ]


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_jump_height_does_not_depend_on_the_tick_rate(rate):
    world, body = scene(".P. ###", world={"tick_rate": rate}, vy=-300)
    assert 2 - min(body.y for _ in ticks(world, rate)) == pytest.approx(50, abs=0.2)


@pytest.mark.parametrize("step", [1.5, 0.4])
def test_left_and_right_speeds_are_equal(step):
    went = []
    for sign in (1, -1):
        _, body = scene("." * 20 + "P" + "." * 20 + " " + "#" * 41)
        start = body.x
        for _ in range(100):
            body.move(sign * step, 0)
        went.append(body.x - start)
    assert went[0] == -went[1] == pytest.approx(100 * step, abs=1e-3)


def test_collision_is_the_same_far_from_the_origin():
    def path(away):
        world = sf.World()
        ground = [(0, 16), (32, 16), (48, 0), (80, 0), (80, 32), (0, 32)]
        world.add_shape([(x + away, y + away) for x, y in ground])
        body = world.add(2 + away, 2 + away, 12, 14)
        return [
            (body.x - away, body.y - away, body.on_floor, body.on_wall) for _ in hold(world, body, 1.3, 40)
        ]

    assert path(0) == path(2**23)
    assert path(0)[-1][1:] == (-14, True, False)


def test_fractional_drops_end_exactly_on_the_floor():
    world, _ = scene("... ... ###")
    bodies = [world.add(18, 17 * drop / 1000, 12, 14.1, senses=0) for drop in range(1000)]
    run(world, 15)
    assert {body.feet[1] for body in bodies} == {32}
