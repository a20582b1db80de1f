"""Worlds of several rooms under the stock rules: keys, stages, and where the hero starts."""

import pytest
from support.map_files import entity, tiles
from support.world_files import in_both_editors, ldtk_room, ldtk_world, tiled_room, tiled_world

import surefoot as sf
from surefoot.game.replays.replay import record
from surefoot.game.stock.rules import start_game
from surefoot.game.stock.settings import Settings


def test_a_key_in_one_room_opens_a_door_in_another(tmp_path):
    for level in in_both_editors(tmp_path, a=(0, 0, "#### kP.. ####"), b=(64, 0, "#### .D.G ####")):
        assert [thing.role for thing in level.rooms[1].objects] == ["door", "goal"]
        assert sf.check(level).verdict == "beatable"


@pytest.mark.parametrize("next_room", [64, 160])
def test_an_exit_on_the_edge_of_its_stage_leads_to_the_next(tmp_path, next_room):
    first = ldtk_room("a", 0, 0, "#### P... ####", entity("Exit", 64, 32))
    closed = ldtk_room("b", next_room, 0, "##### #P#G# #####")
    assert sf.check(sf.load(ldtk_world(tmp_path, first, closed), rooms=True)).verdict == "no_route"


@pytest.mark.parametrize("x", [0, -165])
def test_an_exit_that_is_a_cell_leads_to_the_next_stage_too(tmp_path, x):
    first = tiled_room("#### P... ####", 16, tiles("exit", "....", "...1", "...."))
    level = sf.load(tiled_world(tmp_path, a=(x, 0, first), b=(96, 0, "##### #P#G# #####")))
    playback = record(level, Settings(), [sf.Input(x=1)] * 60).run()
    assert not playback.won and level.room_at(playback.path[-1]).name == "b"


def test_rooms_with_a_spawn_and_a_goal_each_are_played_in_turn(tmp_path):
    stage = "###### #P..G# ######"
    for level in in_both_editors(tmp_path, a=(0, 0, stage), b=(96, 0, stage), c=(192, 0, "#### #P.# ####")):
        playback = record(level, Settings(), [sf.Input(x=1)] * 60).run()
        assert playback.won and playback.deaths == 0 and level.room_at(playback.path[-1]).name == "b"
        assert sf.check(level).verdict == "beatable"
    for level in in_both_editors(tmp_path, a=(0, 0, stage), b=(96, 0, "###### #P.#G# ######")):
        assert sf.check(level).verdict == "no_route"


CAVE, ROCK = "###### #....# #....# ######", "###### ###### ###### ######"


@pytest.mark.parametrize(
    ("a", "b", "wanted", "start"),
    [
        (CAVE, CAVE, None, "a"),
        (CAVE, CAVE, "b", "b"),
        (ROCK, CAVE, None, "b"),
        (CAVE, "############ #######....# ###P###....# ############ ############", None, "b"),
    ],
)
def test_with_no_usable_spawn_the_hero_starts_inside_the_room_to_start_in(tmp_path, a, b, wanted, start):
    path = ldtk_world(tmp_path, ldtk_room("a", 0, 64, a), ldtk_room("b", 96, 0, b))
    level = sf.load(path, rooms=True, level=wanted)
    room = level.room_at(start_game(level, Settings(size=(20, 20))).hero.body.center)
    assert room is not None and room.name == start
