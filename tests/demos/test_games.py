import ast
import importlib
import math
from itertools import groupby
from pathlib import Path

import pygame
import pytest
from support import players
from support.players import finish, hold, play, tagged

import surefoot as sf
from surefoot import abilities, demos, view
from surefoot.demos import boss, hills
from surefoot.demos.bird import Bird
from surefoot.demos.course import Course
from surefoot.demos.joust import Joust
from surefoot.view.play.stage import Stage


def start(name):
    return getattr(importlib.import_module(f"surefoot.demos.{name}"), name.capitalize())()


@pytest.mark.parametrize("name", demos.SUMMARIES)
def test_it_can_be_won_and_drawn_all_the_way(name):
    # A fight is chaotic, and the least change to the physics deals a new one. So a script gets three goes.
    for dawdle in (0, 27, 50):
        scene = start(name)
        stage, frame = Stage(scene, (320, 180)), pygame.Surface((320, 180), 0, 32)
        stage.run_ticks(dawdle)
        for _ in play(scene, getattr(players, name)):
            if scene.world.tick % 50 == 0 or scene.outcome != "playing":
                before = scene.world.checksum()
                stage.draw(frame, overlay=True)
                assert scene.world.checksum() == before
        if scene.outcome == "won":
            break
    assert scene.outcome == "won", scene.status


@pytest.mark.parametrize(
    ("name", "script", "cause"),
    [
        ("course", hold(x=1), "Lives 0"),
        ("boss", hold(), "Hearts 0"),
        ("bird", hold(), "Lives 0"),
        ("joust", hold(x=1), "Lives 0"),
        ("hills", hold(x=1), "Lives 0"),
        ("hills", hold(), "Time 0.0"),
    ],
)
def test_it_can_be_lost(name, script, cause):
    scene = start(name)
    assert finish(scene, script) == "lost"
    assert cause in scene.status


@pytest.mark.parametrize("name", demos.SUMMARIES)
def test_a_restart_keeps_nothing_from_the_last_go(name):
    def go():
        scene = start(name)
        return [(scene.world.checksum(), scene.status) for _ in play(scene, getattr(players, name), 3)]

    assert go() == go()


@pytest.mark.parametrize("path", sorted(Path(demos.__file__).parent.glob("*.py")), ids=lambda path: path.stem)
def test_it_uses_only_the_public_api(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("surefoot."):
            assert node.module.startswith("surefoot.demos")
        elif isinstance(node, ast.Attribute):
            assert node.attr == "__init__" or not node.attr.startswith("_")
            public = {"sf": sf.__all__, "view": view.__all__, "abilities": abilities.__all__}.get(
                getattr(node.value, "id", "")
            )
            assert public is None or node.attr in public


def test_the_way_through_the_course_meets_every_kind_of_thing():
    scene, met = Course(), set()
    for _ in play(scene, players.course):
        met |= {touch.tag for touch in scene.focus.touching()}
    assert met >= {"ice", "conveyor_left", "conveyor_right", "one_way", "ladder", "platform", "goal"}
    assert not tagged(scene, "enemy") and "Lives 5" in scene.status


def test_the_boss_attacks_differently_in_each_phase():
    def attacks(health):
        scene, seen, lowest = boss.Boss(), set(), 0
        scene.health = health
        for _ in play(scene, hold(), 4):
            seen |= {body.tag for body in scene.world.bodies} & {"bomb", "orb"}
            lowest = max(lowest, scene.boss.y)
        return seen, lowest > 180

    assert [attacks(health) for health in (60, 40, 20)] == [
        ({"bomb"}, False),
        ({"orb"}, False),
        ({"orb"}, True),
    ]


def test_the_boss_can_be_jumped_on():
    scene = boss.Boss()
    next(_ for _ in play(scene, players.boss_stomper) if scene.health < boss.HEALTH)
    assert scene.health == boss.HEALTH - boss.STOMP_DAMAGE and scene.hero.body.vy < 0


def test_everyone_in_the_maze_is_on_a_cell_and_the_bird_glides():
    scene = Bird()
    drawn = scene.bird.body.draw_pos
    for _ in play(scene, players.bird, 8):
        assert all(body.x % 16 == body.y % 16 == 2 for body in scene.world.bodies)
        wasps = [body.rect for body in tagged(scene, "wasp")]
        assert len(set(wasps)) == len(wasps)
        assert math.dist(drawn, drawn := scene.bird.body.draw_pos) < 3
    assert len(tagged(scene, "beetle")) < 4


@pytest.mark.parametrize(("above", "lives", "rivals"), [(8, 3, 1), (0, 3, 2), (-8, 2, 2)])
def test_the_higher_rider_wins_even_across_the_seam(above, lives, rivals):
    scene = Joust()
    finish(scene, lambda scene: [view.Input()] * 110)
    scene.rivals[0].body.teleport(3, 130)
    scene.hero.body.teleport(468, 130 - above)
    scene.hero.body.vx = 130
    finish(scene, lambda scene: [view.Input(1)] * 4)
    assert (scene.lives, len(scene.rivals)) == (lives, rivals)


def test_a_fall_on_two_spikes_costs_one_life():
    scene = Joust()
    scene.hero.body.teleport(feet=(32, 230))
    finish(scene, lambda scene: [view.Input()] * 40)
    assert scene.lives == 2


def test_rivals_turn_at_the_ends_of_their_ledges():
    scene, facings = Joust(), []
    scene.dice.random = lambda: 1  # none takes off
    for _ in play(scene, hold(), 10):
        assert all(rival.body.on_floor for rival in scene.rivals)
        facings.append([rival.facing for rival in scene.rivals])
    assert all(len(list(groupby(ways))) > 2 for ways in zip(*facings, strict=True))
    assert [sensors.body for sensors in scene.sensors] == tagged(scene, "rival")


def test_the_race_goes_round_the_loop_and_along_the_ceiling():
    scene = hills.Hills()
    ups = [scene.focus.up for _ in play(scene, players.hills) if scene.focus.on_floor]
    assert [up for up, _ in groupby(ups)] == [sf.UP, sf.LEFT, sf.DOWN, sf.RIGHT, sf.UP, sf.DOWN, sf.UP]


def test_the_loop_can_be_run_backwards():
    scene = hills.Hills()
    scene.focus.teleport(feet=(1840, 380))
    ups = [scene.focus.up for _ in play(scene, hold(x=-1), 3) if scene.focus.on_floor]
    assert [up for up, _ in groupby(ups)] == [sf.UP, sf.RIGHT, sf.DOWN, sf.LEFT, sf.UP]
    assert scene.focus.x < hills.BOOSTER
