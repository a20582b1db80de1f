import pytest
from support.drawn import kinds, lift, run, scene

import surefoot as sf


def cage(world, **options):
    """Its inside is from (0, 0) to (40, 30)."""
    floor = lift(world, -4, 30, 48, 4, **options)
    for rect in [(-4, 0, 4, 30), (40, 0, 4, 30), (-4, -4, 48, 4)]:
        lift(world, *rect).attach(floor)
    return floor


def test_a_part_keeps_its_place_and_has_no_motion_of_its_own():
    world, hero = scene("P....... ########", vx=60)
    sword = world.add(14, 4, 10, 2, vy=99)
    sword.attach(hero)
    run(world, 30)
    assert sword.move(5, 5) == ()
    assert (sword.x - hero.x, sword.y - hero.y) == (12, 2)
    hero.teleport(70, 2)
    assert sword.rect == (82, 4, 10, 2)


def test_a_part_that_is_not_solid_is_blocked_by_nothing_and_senses_along_its_path():
    world, hero = scene(".o#.o.. P...... #######")
    sword = world.add(2, 4, 10, 2)
    sword.attach(hero)
    hero.move(90, 0)
    assert sword.x == 92 and not sword.embedded
    assert kinds(world.step(), sword) == ["enter", "exit", "enter", "exit"]


def test_a_part_is_sensed_along_its_path_but_never_by_its_own_whole():
    world, hero = scene("....... P...... #######", vx=4800)
    sword, bat = world.add(2, 4, 10, 20), world.add(40, 4, 4, 4, gravity_scale=0)
    sword.attach(hero)
    met = [(c.body, c.target) for c in world.step() if c.kind == "enter"]
    assert set(met) == {(sword, bat), (bat, sword)}


def test_a_solid_part_stops_the_whole():
    world, hero = scene("....#.. P...... #######")
    hat = world.add(2, 8, 12, 10, solid=True)
    hat.attach(hero)
    hero.move(90, 0)
    assert (hero.x, hat.x) == (52, 52)


@pytest.mark.parametrize("velocity", [(900, 0), (-900, 0), (0, -900), (0, 900), (700, -400), (-333, 777)])
@pytest.mark.parametrize("solid", [False, True])
def test_a_cage_never_squeezes_what_fills_it(velocity, solid):
    world = sf.World()
    floor = cage(world, vx=velocity[0], vy=velocity[1])
    cargo = [world.add(0, 0, 10, 30), world.add(10, 0, 20, 30, solid=solid), world.add(30, 0, 10, 30)]
    assert "squish" not in kinds(run(world, 60))
    assert (floor.x + 4, floor.y - 30) == pytest.approx(velocity, abs=0.001)
    assert [(it.x - floor.x, it.y - floor.y) for it in cargo] == [(4, -30), (14, -30), (34, -30)]


def test_a_cage_does_not_squeeze_a_body_in_the_air_against_a_crate_that_it_carries():
    world = sf.World()
    cage(world, vx=300)
    fly = world.add(0, 16, 10, 4, gravity_scale=0)
    crate = world.add(10, 14, 16, 16, solid=True)
    assert "squish" not in kinds(run(world, 60))
    assert (fly.x, crate.x) == (300, 310)


def test_a_whole_that_would_crush_stops_as_one():
    world = sf.World()
    world.add_shape((64, -50, 10, 100))
    cage(world, vx=600)
    victim = world.add(50, 10, 8, 8, gravity_scale=0)
    assert "squish" in kinds(run(world, 5), victim)
    assert [it.x for it in world.bodies] == [8, 8, 52, 8, 56]


def test_removing_or_detaching_lets_a_part_go_with_its_own_parts():
    world = sf.World()
    a, b, c = (world.add(20 * n, 0, 8, 8, gravity_scale=n > 0) for n in range(3))
    b.attach(a), c.attach(b)
    run(world, 10)
    assert b.y == c.y == 0
    b.detach()
    run(world, 10)
    assert a.y == 0 < b.y == c.y
    world.remove(b)
    y = c.y
    run(world, 10)
    assert c.y > y


def test_a_part_that_is_let_go_inside_a_wall_is_moved_out():
    world, hero = scene("P#. ###")
    sword = world.add(2, 4, 10, 2)
    sword.attach(hero)
    sword.teleport(14, 4)
    assert sword.x == 14
    sword.detach()
    assert sword.rect == (14, -2, 10, 2)


def test_what_cannot_be_attached_says_why():
    world = sf.World()
    a, b, c = (world.add(20 * n, 0, 8, 8) for n in range(3))
    b.attach(a), c.attach(b)
    for other in (a, c):
        with pytest.raises(ValueError, match="circle"):
            a.attach(other)
    with pytest.raises(ValueError, match="another world"):
        a.attach(sf.World().add(0, 0, 8, 8))
    with pytest.raises(TypeError, match="for a mover"):
        a.attach(sf.Patrol(b))


def test_a_whole_goes_round_a_wrapped_world():
    world, hero = scene("P....... ########", world={"edges": "wrap"}, vx=240)
    sword = world.add(14, 4, 10, 2)
    sword.attach(hero)
    for _ in range(80):
        world.step()
        assert (sword.x - hero.x) % 128 == 12 and 0 <= sword.x < 128


def test_a_users_attribute_hides_a_new_name():
    world, hero = scene("P. ##")
    for name in ("attach", "detach", "inside", "floor_velocity", "local_gravity"):
        setattr(hero, name, name)
        assert getattr(hero, name) == name
    for name in ("suspend", "resume", "adopt", "put_back"):
        setattr(world, name, name)
    sf.Platformer(hero).control(x=1, jump=True)
    run(world, 5)
    assert hero.y < 0


def test_a_users_attribute_hides_a_contacts_side():
    world = sf.World()
    world.add_shape((0, 10, 8, 8))
    [contact] = world.add(0, 0, 8, 8).move(0, 5)
    assert contact.side == sf.DOWN
    contact.side = "feet"
    assert contact.side == "feet"
