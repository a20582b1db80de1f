import pytest
from support.mover_scenes import mirrored, play, scene

import surefoot as sf


def span(patrol, ticks=600):
    """The least and greatest x of its feet, which must stay on the floor."""
    xs = []
    for _ in range(ticks):
        xs.append(play(patrol, 1)[0][0])
        assert patrol.body.on_floor
    return min(xs), max(xs)


@pytest.mark.parametrize("ledges", [True, False])
@pytest.mark.parametrize("restitution", [0, 1])
def test_it_turns_at_walls_and_nowhere_else(ledges, restitution):
    _, body = scene("#..P...# ########", restitution=restitution)
    assert span(sf.Patrol(body, speed=60, turn_at_ledges=ledges)) == (22, 106)


def test_a_negative_speed_starts_left():
    patrol = sf.Patrol(scene("..P.. #####")[1], speed=-60)
    assert (play(patrol, 10)[-1][0], patrol.facing, patrol.speed) == (30, -1, 60)
    patrol.speed = 120
    assert play(patrol, 5)[-1][0] == 20
    patrol.facing = 1
    assert play(patrol, 5)[-1][0] == 30


def test_starting_with_its_back_to_a_wall_it_walks_away():
    assert play(sf.Patrol(scene("#P... #####", (16, 16))[1], speed=60), 10)[-1][0] == 34


@pytest.mark.parametrize("speed", [40, 300, 900, 2000])
def test_it_turns_at_ledges_at_any_speed(speed):
    low, high = span(sf.Patrol(scene("....P..... .########.")[1], speed=speed))
    assert high - low > 60


def test_it_can_be_let_walk_off():
    assert play(sf.Patrol(scene("P. #.")[1], turn_at_ledges=False), 60)[-1][1] > 50


@pytest.mark.parametrize("rows", [r"#P.... ###\.. ####..", mirrored(r"#P.... ###\.. ####..")])
def test_it_walks_down_a_slope_and_turns_at_the_drop(rows):
    low, high = span(sf.Patrol(scene(rows)[1], speed=60), 1000)
    assert high - low == pytest.approx(36, abs=1)


def test_it_crosses_hills():
    assert span(sf.Patrol(scene(r"#......# #P/\/\.# ########")[1], speed=60)) == (22, 106)


def test_it_turns_at_a_slope_too_steep_and_under_a_sloping_roof():
    assert span(sf.Patrol(scene("#P./# #####", max_slope=30)[1], speed=60)) == (22, 42)
    roof = {"r": sf.Tile(shape=((0, 0), (1, 0), (1, 1)))}
    patrol = sf.Patrol(scene("#P.r# #####", roles=roof)[1], speed=60)
    span(patrol, 30)
    assert span(patrol) == (22, 44)


def test_it_patrols_a_ceiling_and_a_wall():
    _, body = scene(".####. ..P...", (16, 16), up=sf.DOWN)
    assert span(sf.Patrol(body, speed=60)) == (24, 72)
    _, body = scene(".. #. #P #. ..", (16, 16), up=sf.RIGHT)
    assert {y for _, y in play(sf.Patrol(body, speed=60), 200)} == set(range(24, 57))


@pytest.mark.parametrize("rows", [".P. .#.", "#P. ##."])
def test_with_no_room_it_stands_without_flickering(rows):
    patrol = sf.Patrol(scene(rows, (16, 16))[1])
    play(patrol, 5)
    assert len({(*play(patrol, 1), patrol.facing) for _ in range(20)}) == 1


def test_it_keeps_to_a_moving_platform():
    world = sf.World()
    lift = world.add(0, 0, 48, 8)
    sf.Shuttle(lift, [(0, 0), (100, 70), (0, -50)], speed=200)
    patrol = sf.Patrol(world.spawn((24, 0), 12, 14), speed=60)
    places = set()
    for _ in range(400):
        world.step()
        assert patrol.body.floor is lift
        places.add(patrol.body.x - lift.x)
    assert (min(places), max(places)) == (0, 36)
