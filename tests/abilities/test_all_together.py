"""Random input, with every ability at once, in a level that has everything."""

import os
import pickle
import random

import pytest
from support.hero_rig import RATES, UPS, Rig

import surefoot as sf
from surefoot import abilities

LEVEL = r"""
    ######################
    #....................#
    #..##.....===....#H###
    #..##.............H..#
    #.........##......H..#
    ###...==..##..~~~~H~~#
    #......P..##..~~~~~~~#
    #../#\........~~#~~~~#
    #S/###\..___.#~~#~~~~#
    ######################
"""
STATES = {"dash", "crouch", "hang", "wall_climb", "swim", "pound", "swing", "stunned", "climb", "wall_slide"}
SEEDS = int(os.environ.get("SUREFOOT_HERO_SEEDS", "12" if sf.COMPILED else "4"))  # more, for a long run


class Game:
    def __init__(self, seed):
        rng = random.Random(seed)
        settings = {"wall_jump": True, "wall_slide_speed": 50, "fall_gravity": 1.5, "slope_boost": 1}
        self.rig = rig = Rig(
            LEVEL, RATES[seed % 3], UPS[seed % 4], roles={"S": "spring"}, air_jumps=seed % 2, **settings
        )
        self.plank = rig.add([(100, 62), (140, 62), (140, 66), (100, 66)])
        lift = rig.lift(200, 60, 24, 20, 0, 0)
        sf.Shuttle(lift, [lift.rect[:2], rig.screen(240, 44)], speed=30)
        for name in rng.sample(abilities.__all__, len(abilities.__all__)):
            getattr(abilities, name)(rig.hero, **({"reach": 96} if name == "Swing" else {}))

    def tick(self, move):
        x, y, jump, buttons, event, place = move
        rig = self.rig
        self.plank.turn(30 / rig.rate, rig.screen(120, 64))
        rig.hero.control(x, y, jump)
        for ability, button in zip(rig.hero.abilities, buttons, strict=True):
            ability.control(button)
        if event == "knock":
            rig.hero.knock(place[0] - 170, place[1] - 200)
        elif event == "launch":
            rig.hero.launch(30)
        elif event == "teleport":
            rig.put(*place)
        rig.world.step()
        return rig.body.rect, rig.velocity, rig.hero.state


def moves(seed, rate, seconds):
    rng, made = random.Random(seed), []
    while len(made) < seconds * rate:
        stick = [rng.choice((-1, -1, 0, 0.4, 1, 1)) for _ in "xy"]
        held = *stick, rng.random() < 0.4, [rng.random() < 0.3 for _ in abilities.__all__]
        event = rng.choice(["knock", "launch", "teleport", "teleport"] + [None] * 20)
        place = rng.uniform(30, 320), rng.uniform(32, 100)
        made += [(*held, event, place)] + [(*held, None, place)] * int(rng.random() ** 2 * 0.6 * rate)
    return made


@pytest.mark.parametrize("seed", range(SEEDS))
def test_it_is_never_stuck_and_rollback_gives_the_same_bits(seed):
    game = Game(seed)
    rig, rest = game.rig, (0, 0, False, [False] * 7, None, None)
    script = moves(seed, rig.rate, 12)
    for start in range(0, len(script), 2 * rig.rate):
        part = script[start : start + 2 * rig.rate]
        saved, twin = rig.world.snapshot(), pickle.loads(pickle.dumps(game))
        for _ in range(3 * rig.rate):  # hands off
            if game.tick(rest)[2] == "idle":
                break
        assert rig.hero.state in {"idle", "run", "jump", "fall", "swim", "hang", "climb", "crouch"}
        rig.world.restore(saved)
        twin.rig.world._space.caching = False
        assert [game.tick(move) for move in part] == [twin.tick(move) for move in part]
        assert rig.world.checksum() == twin.rig.world.checksum()
        assert rig.height in (7, 14) and sum(it.active for it in rig.hero.abilities) <= 1
    rig.put(120, 128)
    rig.until("idle")
    assert rig.height == 14


def test_the_random_input_reaches_every_state():
    seen = set()
    for seed in (0, 3, 6, 9):
        game = Game(seed)
        seen |= {game.tick(move)[2] for move in moves(seed, game.rig.rate, 40)}
    assert seen >= STATES
