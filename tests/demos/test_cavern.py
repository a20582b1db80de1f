"""The cavern's tests. The first two are the ones to copy for a game of your own."""

from collections import deque

import pytest
from support import players
from support.players import finish, hold, play

import surefoot as sf
from surefoot.demos.cavern import Cavern

compiled_only = pytest.mark.skipif(not sf.COMPILED, reason="too long a search for the pure build")
TIME_LIMIT = 600  # s by the clock: far more than it takes, so that a busy machine fails nothing


@compiled_only
def test_it_can_be_beaten():
    report = sf.check_game(Cavern, time_limit=TIME_LIMIT)
    assert report.verdict == "beatable", report


@compiled_only
def test_there_is_no_way_out_without_the_dash():
    def without_the_dash():
        game = Cavern()
        game.world.remove(game.shape_named("dash"))
        return game

    report = sf.check_game(without_the_dash, time_limit=TIME_LIMIT)
    assert report.verdict == "no_route", report


def start_at(column, row):
    game = Cavern()
    game.focus.teleport(feet=(column * 16, row * 16))
    return game


def run(game, seconds, **buttons):
    deque(play(game, hold(**buttons), seconds), maxlen=0)


def test_its_rooms_are_read_with_no_guess():
    level = Cavern().level
    assert [room.name for room in level.rooms] == ["hall", "quarry", "gorge", "den", "grotto", "chimney"]
    assert level.notes == ()


def test_the_way_out_meets_every_kind_of_thing():
    game, states, tags, rooms = Cavern(), set(), set(), []
    for _ in play(game, players.cavern):
        states.add(game.hero.state)
        tags |= {touch.tag for touch in game.focus.touching()}
        rooms += [game.room.name] * (rooms[-1:] != [game.room.name])
    assert (game.outcome, game.falls) == ("won", 0)
    assert rooms == ["hall", "quarry", "gorge", "den", "grotto", "hall", "chimney"]
    assert states >= {"dash", "push", "swing", "swim", "climb"}
    assert tags >= {"crate", "seesaw", "rope", "wind", "water"}


def test_a_fall_leads_back_to_the_last_lantern():
    game = start_at(60, 7)
    next(_ for _ in play(game, hold(x=1)) if game.falls)
    assert game.focus.feet == (61 * 16, 7 * 16) and "Falls 1" in game.status


def test_the_hero_alone_cannot_keep_the_far_end_of_the_seesaw_up():
    game = start_at(43, 11)
    run(game, 1)
    assert game.focus.floor is game.seesaw and game.tilt < 0
    next(_ for _ in play(game, hold(x=1)) if game.focus.x > game.pivot[0] + 32)
    assert game.tilt > 20


def test_a_crate_that_is_pushed_out_of_its_room_comes_back():
    game = start_at(34, 11)
    home = game.crate.rect
    game.crate.teleport(feet=(32 * 16, 11 * 16))
    next(_ for _ in play(game, hold(x=-1)) if game.room.name == "hall")
    assert game.crate.rect == home


def test_a_crate_on_the_wrong_end_of_the_seesaw_comes_back():
    game = start_at(34, 11)
    home = game.crate.rect
    run(game, 1)
    game.crate.teleport(feet=(50 * 16, 11 * 16))
    run(game, 1)
    assert game.crate.floor is game.seesaw
    next(_ for _ in play(game, hold(x=-1)) if game.room.name == "hall")
    assert game.crate.rect == home


@pytest.mark.parametrize("ticks", [5, 20, 30, 40])
def test_the_ropes_can_be_crossed_with_an_early_leap_or_a_late_one(ticks):
    def script(game):
        while game.focus.x < 66 * 16:
            yield sf.Input(1)
        for _ in range(2):
            while not game.swing.active:
                yield sf.Input(1, jump=True)
            yield from [sf.Input(1)] * ticks
            yield sf.Input(1, jump=True)
        while not game.focus.on_floor:
            yield sf.Input(1, jump=True)

    game = start_at(65, 10)
    finish(game, script)
    assert game.falls == 0 and game.focus.x > 82 * 16


def test_the_wind_carries_a_hero_who_only_holds_left():
    game = start_at(85, 29)
    game.world.remove(players.tagged(game, "hazard")[0])  # the saw
    run(game, 4, x=-1)
    assert (game.room.name, game.falls) == ("den", 0)


def test_a_shaft_can_be_climbed_without_changing_arrows():
    game = start_at(4, 12)
    game.use(game.shape_named("wall jump"))
    finish(game, lambda game: ([sf.Input(-1, jump=True)] * 16 + [sf.Input(-1)] * 4) * 10)
    assert game.room.name == "chimney"


def test_the_lever_opens_the_gates_that_it_links_to():
    game = start_at(4, 25)
    assert sum(shape.tag == "door" for shape in game.world.shapes) == 2
    run(game, 1, x=-1)
    assert all(shape.tag != "door" for shape in game.world.shapes)


def test_the_hound_jumps_after_the_hero_and_sleeps_while_it_is_away():
    game = start_at(48, 29)  # on the plank
    assert game.hound.body not in game.world.bodies
    next(_ for _ in play(game, hold(), 10) if game.falls)
    assert game.hound.body not in game.world.bodies and game.hound.body.feet == game.kennel


def test_a_jump_on_the_hound_dazes_it():
    game = start_at(54.5, 30.5)
    finish(game, lambda game: [sf.Input()] * 15)
    assert (game.hound.state, game.falls) == ("stunned", 0) and game.focus.vy < 0
