import random

import pytest

import surefoot as sf
from surefoot.game.stock.rules import Game
from surefoot.game.stock.settings import Settings
from surefoot.model.input import Input

RIGHT = Input(x=1)


def start(text, **settings):
    return Game(sf.from_text(text), Settings(**settings))


def hold(game, held=RIGHT, ticks=180):
    """Until the first death, if there is one."""
    deaths = game.deaths
    for _ in range(ticks):
        game.tick(held)
        if game.deaths > deaths:
            break
    return game


def test_coins_are_taken_and_the_goal_wins():
    game = hold(start(["Po.oG.o", "#######"]))
    assert (game.coins, game.won, game.deaths) == (2, True, 0)
    assert not game.world.cells_at(1, 0)


@pytest.mark.parametrize("rows", [["Po^.", "####"], ["Po....", "##...."], ["Po..E.", "######"]])
def test_death_returns_the_hero_to_the_spawn_with_its_coins(rows):
    game = hold(start(rows))
    assert (game.deaths, game.coins, game.hero.body.feet) == (1, 1, (8, 16))


def test_being_crushed_kills():
    game = start(["...", "...", ".P.", "###"])
    sf.Shuttle(game.world.add(0, 0, 48, 16), [(0, 0), (0, 40)], speed=60)
    assert hold(game, Input()).deaths == 1


def test_the_sides_are_walls():
    assert hold(start(["P.", "##"]), Input(x=-1)).hero.body.x == 0


def test_one_key_opens_one_door_however_tall():
    game = hold(start(["#####", "..DD.", "PkDDG", "#####"]))
    assert (game.keys, game.won) == (0, False)
    assert [bool(game.world.cells_at(column, row)) for column in (2, 3) for row in (1, 2)] == [0, 0, 1, 1]
    assert hold(start(["PkkDDG", "######"])).won


def test_a_key_opens_a_door_that_was_already_touched():
    game = hold(start(["kD.", ".D.", "PD.", "###"]), ticks=30)
    assert game.world.cells_at(1, 2)
    hold(game, Input(x=1, jump=True), ticks=60)
    assert not game.world.cells_at(1, 2)


def test_landing_on_an_enemy_removes_it_and_bounces():
    game = start(["#P#", "#.#", "#E#", "###"])
    while len(game.world.bodies) == 2 and game.world.tick < 60:
        game.tick(Input())
    game.tick(Input())
    assert (len(game.world.bodies), game.deaths) == (1, 0)
    assert game.hero.body.vy < 0


def test_an_enemy_by_the_spawn_does_not_kill_again_at_once():
    game = hold(start(["#P.E#", "#####"]))
    assert hold(game, ticks=59).deaths == 1


def test_enemies_can_be_left_out():
    assert hold(start(["P.E.G", "#####"], enemies=False)).won


def test_a_restored_game_plays_on_as_the_first_did():
    game = start(["..o.k.....", "P.E.^.D.oG", "##########"])
    chance = random.Random(1)
    inputs = [held for _ in range(40) for held in [Input(x=1, jump=chance.random() < 0.5)] * 10]

    def trace():
        for held in inputs:
            game.tick(held)
            yield game.world.checksum(), game.coins, game.keys, game.deaths, game.safe_ticks, game.won

    saved = game.snapshot()
    first = list(trace())
    assert game.coins or game.deaths
    game.restore(saved)
    assert list(trace()) == first


def test_defaults_scale_with_the_tiles_and_given_values_do_not():
    level = sf.from_text(["P", "#"], tile_size=64)
    hero = Game(level).hero
    assert (hero.body.width, hero.body.height, hero.run_speed, hero.jump_height) == (48, 56, 480, 200)
    hero = Game(level, Settings(size=(5, 6), run_speed=7, jump_height=0, spawn=(9, 30))).hero
    assert (hero.body.rect, hero.run_speed, hero.jump_height) == ((6.5, 24, 5, 6), 7, 0)


@pytest.mark.parametrize("bad", [{"size": (0, 5)}, {"run_speed": -1}, {"spawn": (0, float("inf"))}])
def test_bad_settings_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        Settings(**bad)


@pytest.mark.parametrize(
    ("rows", "feet"),
    [
        (["......", "######"], (24, 16)),
        (["^^.....", "##T####"], (72, 16)),
        (["##########", "#.#......#", "###......#", "##########"], (72, 48)),
        (["....", ".#..", "...."], (24, 16)),
        (["...", "==="], (24, 16)),
    ],
    ids=["off the edge", "clear of harm", "not in a pocket", "one block", "one-way"],
)
def test_with_no_spawn_a_safe_place_is_picked(rows, feet):
    game = hold(start(rows), Input(), ticks=30)
    assert (game.hero.body.feet, game.deaths) == (feet, 0)
