import pytest
from support.drawn import kinds, lift, run
from support.mover_scenes import mirrored, play, scene

import surefoot as sf


def crate_at(world, column, row, **options):
    return sf.Crate(world.add(column * 16, row * 16, 16, 16, **options))


def pushing(rows, *cells, **settings):
    world, body = scene(rows, world=settings.pop("world", None))
    return world, sf.Platformer(body, **settings), [crate_at(world, *cell) for cell in cells]


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_a_hero_pushes_at_its_push_speed_and_stays_flush(rate):
    world, hero, [crate] = pushing("P........... ############", (2, 0), world={"tick_rate": rate})
    play(hero, rate // 2, x=1)
    start = crate.body.x
    for _ in range(rate):
        world.step()
        assert hero.state == "push" and hero.body.x + 12 == crate.body.x
    assert crate.body.x - start == pytest.approx(60, abs=0.01)


def test_a_crate_stays_where_it_is_left():
    _, hero, [crate] = pushing("P........... ############", (2, 0))
    play(hero, 40, x=1)
    left_at = crate.body.x
    play(hero, 30)
    assert (crate.body.x, hero.state) == (left_at, "idle")


def test_with_no_push_speed_a_crate_is_a_wall():
    _, hero, [crate] = pushing("P.... #####", (2, 0), push_speed=0)
    play(hero, 40, x=1)
    assert (hero.body.x, crate.body.x) == (20, 32)


def test_a_row_is_pushed_until_it_meets_a_wall_and_nothing_is_squished():
    world, hero, crates = pushing("P.......# #########", (2, 0), (4, 0), (5, 0))
    hero.control(x=1)
    assert "squish" not in kinds(run(world, 200))
    assert [it.body.x for it in (hero, *crates)] == [68, 80, 96, 112]


def test_a_row_stops_at_a_body_that_has_nowhere_to_go():
    world, hero, [crate] = pushing("P.....# #######", (2, 0))
    bystander = world.add(60, 6, 10, 10)
    hero.control(x=1)
    assert "squish" not in kinds(run(world, 200))
    assert (crate.body.x, bystander.x) == (70, 86)


def test_a_stack_rides_on_the_crate_that_is_pushed():
    _, hero, [low, high] = pushing("....... P...... #######", (2, 1), (2, 0))
    play(hero, 60, x=1)
    assert low.body.x == high.body.x > 60


HILL = r"""
    ................
    ......../##\....
    P....../####\...
    ################
"""


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("way", [1, -1])
def test_a_row_goes_over_a_hill_and_keeps_to_the_ground(count, way):
    rows = " ".join(row + row[-1] * 6 for row in HILL.split())
    columns = [2 + n if way > 0 else 19 - n for n in range(count)]
    world, hero, crates = pushing(rows if way > 0 else mirrored(rows), *[(it, 2) for it in columns])
    hero.control(x=way)
    for _ in range(240):
        assert "squish" not in kinds(world.step())
        assert all(it.body.on_floor for it in (hero, *crates))
    assert [it.body.feet[1] for it in (hero, *crates)] == [48] * (count + 1)
    assert abs(hero.body.x - world.level.spawn[0]) > 200


def test_a_crate_is_pushed_from_a_lip_that_the_hero_can_step_up():
    world, body = scene(".P.... ######", step_height=2)
    world.add_shape((32, 14.5, 16, 1.5))
    crate = sf.Crate(world.add(32, -1.5, 16, 16))
    play(sf.Platformer(body), 40, x=1)
    assert crate.body.x > 60


def test_a_crate_falls_off_a_ledge_and_into_a_hole_of_its_own_width():
    _, hero, [crate] = pushing("P........ ####.#### #########", (2, 0), push_speed=53)
    play(hero, 150, x=1)
    assert crate.body.rect == (64, 16, 16, 16) and hero.body.x > 100


def test_a_crate_is_pushed_along_a_lift_and_off_its_front():
    world = sf.World()
    deck = lift(world, 0, 16, 80, 8, vx=150)
    hero, crate = sf.Platformer(world.add(4, 2, 12, 14)), crate_at(world, 1, 0)
    play(hero, 30, x=1)
    assert crate.body.x - deck.x == pytest.approx(16 + 30, abs=1.5)
    play(hero, 45, x=1)
    assert crate.body.y > 8 and crate.body.vx == pytest.approx(150)


def test_to_a_patrol_a_crate_is_a_wall():
    world, body = scene("#P....# #######")
    patrol, crate = sf.Patrol(body), crate_at(world, 4, 0)
    places = [x for x, _ in play(patrol, 240)]
    assert (min(places), max(places), crate.body.x) == (22, 58, 64)


def test_push_returns_how_far_it_went():
    world, _ = scene("P.....# #######")
    first, second = crate_at(world, 2, 0), crate_at(world, 4, 0)
    assert first.push(10, 0) == (10, 0)
    assert first.push(1e30, 0) == (22, 0)
    assert (first.body.x, second.body.x) == (64, 80)
    assert first.push(1, 0) == (0, 0)
    assert "squish" not in kinds(world.step())


def test_a_crate_that_is_pushed_senses_what_it_passes():
    world, _ = scene("P...o.. #######")
    crate = crate_at(world, 2, 0)
    crate.push(60, 0)
    assert [(c.kind, c.tag) for c in world.step() if c.kind != "hit"] == [("enter", "coin"), ("exit", "coin")]


def test_the_ground_brakes_a_thrown_crate_and_ice_less():
    def slide(floor):
        world, _ = scene("P" + "." * 39 + " " + floor * 40)
        crate = crate_at(world, 2, 0, vx=200)
        run(world, 150)
        assert crate.body.vx == 0
        return crate.body.x - 32

    assert slide("_") > 8 * slide("#") > 0


@pytest.mark.parametrize("up", [sf.UP, sf.DOWN, sf.LEFT, sf.RIGHT])
def test_crates_are_pushed_whichever_way_is_up(up):
    world = sf.World()
    world.add_shape((0, 0, 200, 200))
    along = abs(up[1]), abs(up[0])

    def stand(place):
        x, y = (place if along[axis] else -16 if up[axis] < 0 else 200 for axis in (0, 1))
        return world.add(x, y, 16, 16, up=up)

    hero, crate = sf.Platformer(stand(0)), sf.Crate(stand(20))
    play(hero, 60, x=1)
    assert crate.body.rect[along[1]] == hero.body.rect[along[1]] + 16 > 70


STORE = """
    #######
    #P....#
    #.....#
    #######
"""


def storeman(*cells):
    world, body = scene(STORE, (16, 16))
    return world, sf.GridWalker(body, steps_per_second=10), [crate_at(world, *it, up=None) for it in cells]


def test_a_grid_walker_pushes_a_row_a_cell_at_a_time():
    world, walker, crates = storeman((2, 1), (3, 1))
    walker.control(x=1)
    for _ in range(40):
        assert "squish" not in kinds(world.step())
        assert all(it.body.x % 16 == 0 for it in crates)
        assert crates[0].body.draw_pos[0] == walker.body.draw_pos[0] + 16
    assert [it.body.x for it in (walker, *crates)] == [48, 64, 80]


def test_parts_glide_with_a_grid_walker_and_with_its_crates():
    world, walker, [crate] = storeman((2, 1))
    hat, label = world.add(20, 12, 8, 4), world.add(36, 20, 8, 4, mask=0)
    hat.attach(walker.body), label.attach(crate.body)
    for x in [1] * 8 + [-1] * 8 + [0] * 8:
        play(walker, 1, x=x)
        assert hat.draw_pos[0] == walker.body.draw_pos[0] + 4
        assert label.draw_pos[0] == crate.body.draw_pos[0] + 4
    assert crate.body.x > 32 and hat.draw_offset == label.draw_offset == (0, 0)


def test_with_no_gravity_a_crate_leaves_the_one_in_the_row_above():
    level = sf.from_text(["..B..#", ".PB..#", "######"])
    world = sf.World(level, gravity=0)
    above, pushed = world.bodies
    play(sf.GridWalker(world.spawn(level.spawn, 16, 16), steps_per_second=10), 30, x=1)
    assert (above.x, pushed.x) == (32, 64)


def test_a_grid_walker_pushes_a_whole_cell_or_not_at_all():
    world, walker, [crate] = storeman((2, 1))
    world.add_shape((56, 16, 4, 16))
    play(walker, 20, x=1)
    assert (walker.body.x, crate.body.x) == (16, 32)


def test_a_walker_that_presses_on_what_it_will_not_crush_turns():
    world, body = scene("#...P.# #######", solid=True)
    patrol = sf.Patrol(body)
    world.add(86, 6, 10, 10)
    assert min(x for x, _ in play(patrol, 120)) < 40
