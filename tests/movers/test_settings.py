"""Settings are checked whenever they are set, and alike in both builds."""

import math
import sys

import numpy as np
import pytest
from support.mover_scenes import play, scene

import surefoot as sf

JUMPING = ["jump_height", "coyote_time", "jump_buffer", "jump_cut", "run_speed", "acceleration"]
NUMBERS = {
    sf.Platformer: [
        *JUMPING,
        "air_acceleration",
        "corner_correction",
        "climb_speed",
        "air_jumps",
        "wall_slide_speed",
    ],
    sf.SurfaceRunner: [*JUMPING, "friction", "slope_gravity", "stick_speed"],
    sf.Patrol: ["speed"],
    sf.Projectile: ["lifetime"],
    sf.Shuttle: ["speed", "pause"],
    sf.GridWalker: ["steps_per_second", "cell_size"],
}
NEEDED = {
    sf.Projectile: {"velocity": (50, 0)},
    sf.Shuttle: {"points": [(0, 0), (40, 0)], "speed": 30},
    sf.GridWalker: {"steps_per_second": 4},
    sf.Sensors: {"offsets": {"toe": (0, 8)}},
}
every_number = pytest.mark.parametrize(
    ("kind", "name"), [(kind, name) for kind in NUMBERS for name in NUMBERS[kind]]
)


def make(kind, cls=None, **settings):
    body = scene("P......... ##########")[1]
    return (cls or kind)(body, **{**NEEDED.get(kind, {}), **settings})


@every_number
def test_a_bad_assignment_is_named_and_changes_nothing(kind, name):
    mover = make(kind)
    before = mover.body.world.checksum()
    for value in [math.nan, math.inf, "fast"] + ([] if kind is sf.Patrol else [-1]):
        with pytest.raises((TypeError, ValueError), match=name):
            setattr(mover, name, value)
    assert mover.body.world.checksum() == before


@every_number
@pytest.mark.parametrize("one", [1, 1.0, np.int64(1), np.float32(1)], ids=repr)
def test_any_kind_of_number_can_be_assigned(kind, name, one):
    mover = make(kind)
    setattr(mover, name, one)
    assert getattr(mover, name) == getattr(make(kind, **{name: 1}), name)


@pytest.mark.parametrize("kind", [sf.Platformer, sf.SurfaceRunner, sf.Patrol])
def test_facing_is_left_or_right(kind):
    mover = make(kind)
    mover.facing = math.copysign(1, -5)
    with pytest.raises(ValueError, match="facing"):
        mover.facing = 0
    assert repr(mover.facing) == "-1"


def test_pairs_can_be_lists():
    walker = make(sf.GridWalker)
    walker.facing, walker.cell_size = [0.0, -1.0], [8, 4]
    assert (walker.facing, walker.cell_size) == (sf.UP, (8, 4))
    feelers = make(sf.Sensors)
    feelers.offsets["heel"] = [-3, 8]
    assert feelers.read()["heel"] and feelers.points["heel"] == (5, 17)
    feelers.mask = np.int64(2)
    assert not feelers.read()["heel"]


@pytest.mark.parametrize("kind", [*NUMBERS, sf.Sensors, sf.Sensors.ring, sf.Sensors.corners])
def test_a_mover_in_place_of_its_body_is_a_type_error(kind):
    with pytest.raises(TypeError, match="Body"):
        kind(make(sf.Platformer), **NEEDED.get(kind, {}))


@pytest.mark.parametrize("kind", NUMBERS)
def test_a_subclass_may_return_anything_from_update_and_reset(kind):
    class Chatty(kind):
        def update(self, dt):
            super().update(dt)
            return True

        def reset(self):
            super().reset()
            return self

    movers = make(kind, Chatty), make(kind)
    for mover in movers:
        mover.body.teleport(3, 0)
    assert play(movers[0], 5) == play(movers[1], 5)


def test_a_subclass_can_supply_a_setting():
    class Sprinter(sf.Platformer):
        run_speed = 200

    hero = make(sf.Platformer, Sprinter)
    play(hero, 20, x=1)
    assert hero.body.vx == 200


def test_coyote_time_can_be_as_good_as_endless():
    hero = sf.Platformer(scene("P. #.")[1], coyote_time=1e308)
    play(hero, 60, x=1)
    play(hero, 1, jump=True)
    assert hero.state == "jump"


TINY, HUGE = math.ulp(0), sys.float_info.max
REFUSED = {("cell_size", TINY), ("cell_size", HUGE), ("jump_cut", HUGE), ("slope_gravity", HUGE)}
YARD = r"""
    #.#......#
    #..H.....#
    #..H.....#
    #\PH..../#
    #####_>T##
"""


def stays_sound(mover):
    """Run, jump and climb both ways. The speed must stay a number, and the body out of the walls."""
    body = mover.body
    for tick in range(48):
        x, y, jump = (1, 0, -1, 1)[tick // 12], -(tick // 6 % 2), tick % 16 < 3
        if isinstance(mover, sf.Platformer):
            mover.control(x, y, jump)
        elif isinstance(mover, sf.SurfaceRunner):
            mover.control(x, jump)
        elif isinstance(mover, sf.GridWalker):
            mover.control(x)
        body.world.step()
        if body.embedded or not all(map(math.isfinite, (body.vx, body.vy, *body.draw_pos))):
            return False
    return True


@every_number
@pytest.mark.parametrize("value", [TINY, HUGE])
def test_an_extreme_setting_works_or_is_named(kind, name, value):
    body = scene(YARD)[1]
    settings = {**NEEDED.get(kind, {}), name: value}
    if (name, value) in REFUSED:
        with pytest.raises(ValueError, match=name):
            kind(body, **settings)
    else:
        assert stays_sound(kind(body, **settings))


@pytest.mark.parametrize("kind", NUMBERS)
@pytest.mark.parametrize("value", [TINY, 1e9, HUGE])
@pytest.mark.parametrize("tick_rate", [1, 60])
def test_extreme_settings_work_together(kind, value, tick_rate):
    body = scene(YARD, world={"tick_rate": tick_rate})[1]
    settings = {name: value for name in NUMBERS[kind] if (name, HUGE) not in REFUSED}
    assert stays_sound(kind(body, **{**NEEDED.get(kind, {}), **settings}))


@pytest.mark.parametrize("speed", [TINY, HUGE])
@pytest.mark.parametrize("arc", [False, True])
def test_a_projectile_bounces_at_any_speed(speed, arc):
    body = scene(YARD, restitution=0.9)[1]
    assert stays_sound(sf.Projectile(body, velocity=(-speed, speed), arc=arc))


@pytest.mark.parametrize("gravity_scale", [1, TINY])
def test_a_launch_of_any_height_goes_up(gravity_scale):
    hero = sf.Platformer(scene("P #", gravity_scale=gravity_scale)[1])
    hero.launch(HUGE)
    assert play(hero, 1)[0][1] < -1e6
