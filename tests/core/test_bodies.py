"""Bodies against bodies: lifts, pushing, stacks and sensing."""

import pytest
from support.drawn import kinds, lift, run, scene, ticks

import surefoot as sf


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("speed", [(120, 0), (0, -300), (0, 480), (-3000, 3000), (3000, -3000)])
def test_a_stack_rides_as_one(order, speed):
    world = sf.World()
    makers = [
        lambda: lift(world, 0, 0, 60, 8, vx=speed[0], vy=speed[1]),
        lambda: world.add(5, -10, 20, 10, solid=True),
        lambda: world.add(25, -10, 20, 10, solid=True),
        lambda: world.add(15, -20, 20, 10, solid=True),
        lambda: world.add(18, -34, 12, 14),
    ]
    base, *riders = [make() for make in makers[::order]][::order]
    places = [(rider.x, rider.y) for rider in riders]
    for contacts in ticks(world, 10):
        assert [(rider.x - base.x, rider.y - base.y) for rider in riders] == places
        assert not {"squish", "enter"} & set(kinds(contacts))
    assert (base.x, base.y) == (speed[0] / 6, speed[1] / 6)


@pytest.mark.parametrize("speed", [(120, 0), (0, 240), (0, -240), (-120, 240)])
def test_astride_two_lifts_a_rider_is_carried_once(speed):
    world = sf.World()
    first, _ = (lift(world, x, 0, 20, 8, vx=speed[0], vy=speed[1]) for x in (0, 20))
    body = world.add(13, -14, 12, 14)
    run(world, 10)
    assert (body.x - first.x, body.y - first.y) == (13, -14)


def test_a_solid_pushes_a_body_up_a_slope_and_squishes_it_at_a_wall():
    world, body = scene("....# .P./# #####")
    ram = lift(world, 0, 0, 8, 32, vx=60)
    contacts = run(world, 60)
    assert body.rect == (52, 2, 12, 14) and ram.x == 44
    assert kinds(contacts, body).count("squish") == 16
    assert [contact.target for contact in contacts if contact.kind == "hit"].count(ram) == 1


def test_only_the_room_that_all_victims_have_is_taken():
    world, _ = scene("...# .... ....")
    near, far = world.add(30, 0, 10, 10), world.add(20, 30, 10, 10)
    ram = lift(world, 0, 0, 8, 48)
    assert ram.forecast(100, 0) == (30, 0) and (near.x, far.x) == (30, 20)
    contacts = ram.move(100, 0)
    assert (ram.x, near.x, far.x) == (30, 38, 38)
    assert [(contact.kind, contact.body) for contact in contacts] == [("squish", near)]


def test_a_one_way_never_crushes():
    world, body = scene("### ... .P. ...")
    platform = lift(world, 0, 48, 48, 4, one_way=True, vy=-120)
    assert "squish" not in kinds(run(world, 20))
    assert platform.y == 8 and body.y >= 16


def test_a_crate_rests_on_another_without_squishing_it():
    world, _ = scene("... ... ... ###")
    upper, lower = world.add(0, 0, 16, 16, solid=True), world.add(4, 20, 16, 16, solid=True)
    assert "squish" not in kinds(run(world, 60))
    assert (upper.y, lower.y, upper.floor) == (16, 32, lower)


@pytest.mark.parametrize("speed", [600, 6e4, 6e31])
def test_a_laser_is_reported_to_both(speed):
    world = sf.World(gravity=0)
    laser, enemy = world.add(0, 5, 1, 1, vx=speed), world.add(103, 0, 1, 14)
    contacts = run(world, 12)
    for body, other in ((laser, enemy), (enemy, laser)):
        met = [contact.kind for contact in contacts if contact.body is body and contact.target is other]
        assert met == ["enter", "exit"]


def test_bodies_meet_only_if_in_one_place_at_one_time():
    world = sf.World(gravity=0)
    world.add(0, 0, 10, 10, vx=6000)
    world.add(10, 0, 10, 10, vx=6000)
    world.add(90, -12, 10, 10, vy=6000)
    assert world.step() == []
    world = sf.World(gravity=0)
    world.add(0, 50, 10, 10, vx=6000)
    world.add(50, 0, 10, 10, vy=6000)
    assert sorted(kinds(world.step())) == ["enter", "enter", "exit", "exit"]


def test_another_bodys_contact_waits_for_its_move_or_the_tick():
    world = sf.World(gravity=0)
    mover, still = world.add(0, 0, 10, 10), world.add(30, 0, 10, 10)
    assert [(contact.kind, contact.body, contact.normal) for contact in mover.move(25, 0)] == [
        ("enter", mover, sf.LEFT)
    ]
    assert [(contact.kind, contact.body) for contact in world.step()] == [("enter", still)]
    assert kinds(mover.move(25, 0)) == kinds(still.move(0, 0)) == ["exit"]


@pytest.mark.parametrize(("start", "stomp"), [((40, -40), True), ((0, 2), False)])
def test_from_above(start, stomp):
    world, _ = scene("..... #####")
    world.add(40, 4, 14, 12, tag="enemy")
    hero = world.add(*start, 12, 14, vx=0 if stomp else 100)
    met = [contact for contact in run(world, 40) if contact.kind == "enter"]
    assert {(contact.body is hero, contact.from_above) for contact in met} == {(True, stomp), (False, False)}


def test_layers_masks_and_ignore():
    world = sf.World(gravity=0)
    wall = world.add(20, 0, 4, 10, solid=True, layer=2)
    assert world.add(0, 0, 4, 4, mask=~2, senses=0).move(50, 0) == ()
    assert world.add(0, 5, 4, 4, ignore=wall, senses=2).move(50, 0) == ()
    assert [contact.target for contact in world.add(0, 0, 4, 4).move(50, 0)] == [wall]


def test_a_bullet_that_removes_itself_has_still_met_what_it_passed():
    class Bullet(sf.Mover):
        def update(self, dt):
            self.manual = True
            self.body.move(100, 0)
            self.body.world.remove(self.body)
            self.body.world.add(0, -100, 1, 1)

    world, bullet = scene("P..o#", (2, 2))
    Bullet(bullet)
    enemy = world.add(30, 2, 4, 14, gravity_scale=0)
    contacts = world.step()
    assert kinds(contacts, enemy) == ["enter", "exit"]
    assert [contact.tag for contact in contacts if contact.body is bullet] == ["coin", "", "", "solid"]
    assert not bullet.alive and len(world.bodies) == 2 and world.step() == []


def test_a_failing_mover_leaves_the_world_usable():
    class Broken(sf.Mover):
        def update(self, dt):
            raise KeyError

    world, body = scene("P. ##")
    other = Broken(world.add(100, 0, 4, 4)).body
    with pytest.raises(KeyError):
        world.step()
    other.mover = None
    assert kinds(world.step(), body) == ["hit"]


@pytest.mark.parametrize("speed", [60, -60])
def test_walking_from_lift_to_lift_is_one_hit(speed):
    world = sf.World()
    lifts = [lift(world, x, 100, 32, 8, vy=speed) for x in (0, 32)]
    world.spawn((10, 100), 12, 14, vx=60)
    assert [contact.target for contact in run(world, 40)] == lifts


def test_a_solid_that_overtakes_a_body_hits_it_once():
    world = sf.World(gravity=0)
    lift(world, 0, 0, 8, 8, vx=120)
    world.add(10, 0, 4, 4, vx=60)
    assert kinds(run(world, 20)) == ["hit"]


class Scripted(sf.Mover):
    manual = True

    def __init__(self, body, script):
        super().__init__(body)
        self.script = script

    def update(self, dt):
        return self.script(self.body)


@pytest.mark.parametrize(
    "then",
    [lambda body: body.move(0, 100), lambda body: body.move(-100, 0), lambda body: body.teleport(0, 200)],
)
def test_a_movers_moves_follow_one_another(then):
    world = sf.World()
    body = Scripted(world.add(0, 0, 10, 10), lambda body: (body.move(100, 0), then(body))).body
    passed, missed = (world.add(50, y, 10, 10, gravity_scale=0) for y in (0, 50))
    contacts = world.step()
    assert kinds(contacts, passed) == kinds(contacts, body) == ["enter", "exit"]
    assert kinds(contacts, missed) == [] and body.vy == 0


def test_a_meeting_has_the_speed_before_the_impact_and_comes_before_it():
    world, bullet = scene("P..#", (2, 2), vx=6000, gravity_scale=0)
    world.add(40, 2, 8, 14, gravity_scale=0, senses=0)
    assert [(contact.kind, contact.velocity) for contact in world.step()] == [
        ("enter", (6000, 0)),
        ("hit", (6000, 0)),
    ]
    assert bullet.vx == 0


def test_a_squish_does_not_follow_a_body_that_has_respawned():
    world, body = scene("... ... .P. ###")
    assert kinds(lift(world, 0, 0, 32, 8).move(0, 100)) == ["squish"]
    body.teleport(36, 34)
    assert "squish" not in kinds(world.step())
