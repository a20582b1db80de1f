"""What every stock mover owes its users."""

import copy
import math
import pickle
import random
import weakref

import numpy as np
import pytest
from support.mover_scenes import scene

import surefoot as sf

ROOM = r"############ #..........# #.=H=..#...# #..H.P.....# #\.H.../\./# ####T_>#####"
SETTINGS = {
    sf.Platformer: {"air_jumps": 1, "wall_jump": 1, "wall_slide_speed": 40},
    sf.Patrol: {"turn_at_ledges": 1},
    sf.Projectile: {"velocity": np.array([170, -90]), "arc": 1},
    sf.Shuttle: {"points": np.array([[20, 20], [90, 33]]), "speed": np.float32(70), "loop": 0, "pause": 0.1},
    sf.GridWalker: {"steps_per_second": np.int64(7)},
    sf.SurfaceRunner: {},
}
every_mover = pytest.mark.parametrize("kind", SETTINGS)


def make(kind, **settings):
    body = scene(ROOM, restitution=1 if kind is sf.Projectile else 0)[1]
    return kind(body, **{**SETTINGS.get(kind, {}), **settings})


def wander(mover, seed, ticks=150):
    dice, path = random.Random(seed), []
    for tick in range(ticks):
        if tick % 8 == 3 and hasattr(mover, "control"):
            mover.control(dice.choice([-1, 0, 1]), dice.choice([-1, 0, 1]))
            if isinstance(mover, sf.Platformer) and dice.random() < 0.4:
                mover.control(dice.choice([-1, 0, 1]), jump=1)
        mover.body.world.step()
        path.append((mover.body.rect, mover.body.vx, mover.body.vy, mover.body.draw_pos))
    return path


@every_mover
def test_rollback_replays_exactly(kind):
    mover = make(kind)
    for seed in range(4):
        wander(mover, seed, 37)
        saved = mover.body.world.snapshot()
        first = wander(mover, seed, 60)
        mover.body.world.restore(saved)
        assert wander(mover, seed, 60) == first


@every_mover
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda mover: pickle.loads(pickle.dumps(mover))])
def test_a_copy_carries_on_alike(kind, clone):
    mover = make(kind)
    mover.nickname = "Bo"
    wander(mover, 1, 45)
    twin = clone(mover)
    assert twin.nickname == "Bo" and twin.body.mover is twin and weakref.ref(twin)() is twin
    assert wander(twin, 2) == wander(mover, 2)


@every_mover
def test_it_can_be_subclassed(kind):
    class Counting(kind):
        calls = 0

        def update(self, dt):
            self.calls += 1
            super().update(dt)

    mover = Counting(make(kind).body, **SETTINGS[kind])
    wander(mover, 1, 5)
    assert mover.calls == 5 and kind.__doc__


@pytest.mark.parametrize(
    ("kind", "setting", "value"),
    [
        (sf.Platformer, "run_speed", -1),
        (sf.Platformer, "jump_height", math.nan),
        (sf.Platformer, "jump_cut", 2),
        (sf.Platformer, "coyote_time", "long"),
        (sf.Patrol, "speed", math.inf),
        (sf.Projectile, "velocity", 5),
        (sf.Projectile, "lifetime", -1),
        (sf.Shuttle, "points", []),
        (sf.Shuttle, "points", (1, 2)),
        (sf.Shuttle, "speed", -5),
        (sf.GridWalker, "steps_per_second", -1),
        (sf.GridWalker, "cell_size", 0),
        (sf.SurfaceRunner, "friction", -1),
    ],
)
def test_a_bad_setting_is_named_and_changes_nothing(kind, setting, value):
    _, body = scene(ROOM)
    with pytest.raises((TypeError, ValueError), match=setting):
        kind(body, **{**SETTINGS[kind], setting: value})
    assert (body.mover, body.solid, body.up) == (None, False, sf.UP)


@pytest.mark.parametrize("kind", [sf.Platformer, sf.SurfaceRunner, sf.GridWalker])
def test_input_must_be_a_number(kind):
    with pytest.raises(ValueError, match="x must be"):
        make(kind).control(x=math.nan)


@pytest.mark.parametrize("kind", [sf.Platformer, sf.SurfaceRunner])
def test_a_top_down_body_is_refused_by_those_that_need_a_floor(kind):
    with pytest.raises(ValueError, match=r"up=sf\.UP"):
        kind(scene(ROOM, up=None)[1])


@pytest.mark.parametrize(
    ("kind", "flag"),
    [
        (sf.Platformer, "wall_jump"),
        (sf.Patrol, "turn_at_ledges"),
        (sf.Projectile, "arc"),
        (sf.Shuttle, "loop"),
    ],
)
def test_a_flag_can_be_set_to_anything_true(kind, flag):
    mover = make(kind, **{flag: False})
    setattr(mover, flag, 1)
    assert wander(mover, 3) == wander(make(kind, **{flag: True}), 3)


@every_mover
def test_a_mover_given_for_a_body_is_explained(kind):
    with pytest.raises(TypeError, match=r"mover\.body"):
        kind(make(sf.Patrol), **SETTINGS[kind])
