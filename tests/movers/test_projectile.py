import pytest
from support.mover_scenes import highest, play, scene

import surefoot as sf

ROOM = "####### #.....# #..P..# #.....# #######"


def shot(rows, velocity, restitution=0, **settings):
    return sf.Projectile(scene(rows, (4, 4), restitution=restitution)[1], velocity=velocity, **settings)


@pytest.mark.parametrize("speed", [60, 1000, 1e30])
def test_it_flies_straight_and_stops_at_the_first_solid(speed):
    bullet = shot(ROOM, (speed, speed / 4))
    hits = [contact for _ in range(90) for contact in bullet.body.world.step()]
    assert bullet.body.feet == pytest.approx((94, 48 + 38 / 4), abs=1e-3)
    assert [(hit.kind, hit.normal, hit.velocity) for hit in hits] == [("hit", (-1, 0), (speed, speed / 4))]
    assert bullet.stopped


def test_it_does_not_slide_up_a_slope():
    assert play(shot("P./# ####", (300, 0)), 30)[-1] == (30, 16)


def test_a_bounce_loses_no_distance():
    ball = shot(ROOM, (600, 0), 1)
    assert [x for x, _ in play(ball, 5)] == [66, 76, 86, 92, 82]


def test_a_bounce_keeps_a_share_of_the_speed_and_follows_the_normal():
    ball = shot("P./# ####", (300, 0), 0.5)
    ball.body.move(0, -5)
    play(ball, 10)
    assert (ball.body.vx, ball.body.vy) == pytest.approx((0, -150), abs=1e-6)


def test_a_corner_sends_it_back():
    ball = shot(ROOM, (38 * 20, 16 * 20), 1)
    play(ball, 4)
    assert ball.body.vx < 0 and ball.body.vy < 0


def test_an_arc_is_a_parabola_and_sticks_in_a_wall_until_the_wall_goes():
    arrow = shot("P...# ....# ....#", (120, -150), arc=True)
    assert play(arrow, 20)[9::10] == [pytest.approx(at, abs=1e-3) for at in ((28, 3.5), (48, 16))]
    stuck = play(arrow, 30)[-1]
    assert arrow.stopped and stuck[0] == 62
    for row in range(3):
        arrow.body.world.set_tile(4, row, "empty")
    assert play(arrow, 10)[-1][1] > stuck[1] + 10


def test_a_perfect_ball_keeps_its_height():
    ball = shot("P . . . #", (0, 0), 1, arc=True)
    assert highest(play(ball, 2000)[-100:]) == pytest.approx(16, abs=0.3)


@pytest.mark.parametrize("restitution", [0.3, 0.9])
def test_a_lossy_ball_comes_to_rest(restitution):
    ball = shot(ROOM, (200, -100), restitution, arc=True)
    assert play(ball, 600)[-1][1] == 64 and ball.stopped


def test_a_perfect_ball_rolls_along_the_floor():
    assert play(shot("P..... ######", (60, 0), 1, arc=True), 30)[-1] == pytest.approx((38, 16), abs=0.2)


def test_its_lifetime_ends_on_time():
    bullet = shot("P", (60, 0), lifetime=0.5)
    play(bullet, 29)
    assert bullet.body.alive
    play(bullet, 1)
    assert not bullet.body.alive


def test_a_thin_fast_shot_is_reported_on_its_last_tick():
    world = sf.World(gravity=0)
    boss, laser = world.add(500, 0, 1, 20), world.add(0, 10, 1, 1)
    sf.Projectile(laser, velocity=(60000, 0), lifetime=0.01)
    assert (boss, laser) in [(c.body, c.target) for c in world.step() if c.kind == "enter"]
