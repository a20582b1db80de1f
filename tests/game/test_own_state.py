"""A game is saved and restored whole."""

import random
from collections import ChainMap, defaultdict, deque
from dataclasses import dataclass
from functools import partial

import pytest
from support.own_games import Game

import surefoot as sf
from surefoot.game.own.saving import Saver


@dataclass(slots=True)
class Purse:
    coins: int = 0
    world: object = None


class Helper:
    def __init__(self, world):
        self.world, self.log = world, []

    def note(self, what):
        self.log.append(what)


class Bag(list):
    def __init__(self, pocket):
        self.pocket = pocket


def array_of(thing):
    return pytest.importorskip("numpy").array([thing], dtype=object)


def grow(thing):
    thing.append(1)


def bump(thing):
    thing.coins += 1


# How to hang something on a game, and how to find it again.
HOMES = {
    "an attribute": (lambda game, it: setattr(game, "it", it), lambda game: game.it),
    "deep down": (
        lambda game, it: setattr(game, "it", {"a": [(0, deque([it]))]}),
        lambda game: game.it["a"][0][1][0],
    ),
    "a body's data": (
        lambda game, it: setattr(game.other, "data", it),
        lambda game: game.world.bodies[1].data,
    ),
    "a body's attribute": (
        lambda game, it: setattr(game.other, "it", it),
        lambda game: game.world.bodies[1].it,
    ),
    "a mover's": (lambda game, it: setattr(game.hero, "it", it), lambda game: game.hero.it),
    "an ability's": (
        lambda game, it: setattr(sf.Ability(game.hero), "it", it),
        lambda game: game.hero.abilities[0].it,
    ),
    "the world's": (lambda game, it: setattr(game.world, "it", it), lambda game: game.world.it),
    "a shape's": (
        lambda game, it: setattr(game.world.add_shape((0, 0, 1, 1)), "it", it),
        lambda game: game.world.shapes[0].it,
    ),
    "a list's attribute": (lambda game, it: setattr(game, "it", Bag(it)), lambda game: game.it.pocket),
    "a chain of dicts": (lambda game, it: setattr(game, "it", ChainMap({0: it})), lambda game: game.it[0]),
    "an array of objects": (lambda game, it: setattr(game, "it", array_of(it)), lambda game: game.it[0]),
    "a keyword's default": (
        lambda game, it: setattr(game, "it", lambda *, it=it: it),
        lambda game: game.it(),
    ),
    "a closure": (lambda game, it: setattr(game, "it", lambda: it), lambda game: game.it()),
    "a partial": (lambda game, it: setattr(game, "it", partial(max, [it])), lambda game: game.it()),
}


@pytest.mark.parametrize("home", HOMES)
def test_a_helper_that_holds_the_world_rolls_back_wherever_it_is_kept(home):
    hang, find = HOMES[home]
    game = Game()
    game.other = game.world.add(20, 0, 4, 4)
    hang(game, Helper(game.world))
    del game.other
    saver = Saver(game)
    first = saver.save()
    find(game).note(1)
    find(game).extra = Purse(world=game.world)
    second = saver.save()
    bump(find(game).extra)
    saver.restore(first)
    assert vars(find(game)) == {"world": game.world, "log": []}
    saver.restore(second)
    assert (find(game).log, find(game).extra.coins) == ([1], 0)


@pytest.mark.parametrize(
    ("make", "change", "read"),
    [
        (list, grow, list),
        (lambda: {1}, lambda it: it.add(2), set),
        (lambda: defaultdict(list), lambda it: it[3].append(1), dict),
        (lambda: bytearray(2), grow, bytes),
        (lambda: random.Random(1), lambda it: it.random(), lambda it: it.getstate()),
        (Purse, bump, repr),
        (lambda: [1], lambda it: it.__setitem__(0, True), repr),
        (lambda: Helper(None).note, lambda it: it(1), lambda it: list(it.__self__.log)),
        (lambda: pytest.importorskip("numpy").zeros(3), lambda it: it.fill(2), list),
        (lambda: pytest.importorskip("pygame").Rect(0, 0, 1, 1), lambda it: it.move_ip(1, 1), tuple),
        (lambda: sf.World(), lambda it: it.add(0, 0, 1, 1), lambda it: it.checksum()),
        (
            lambda: sf.StockGame(sf.from_text(["Po", "##"])),
            lambda it: [it.tick(sf.Input(1)) for _ in range(9)],
            lambda it: it.coins,
        ),
    ],
)
def test_each_kind_of_thing_is_put_back_in_place(make, change, read):
    game = Game()
    game.it = thing = make()
    saver = Saver(game)
    before, saved = read(thing), saver.save()
    change(thing)
    after, later = read(thing), saver.save()
    assert after != before
    for snapshot, expected in ((saved, before), (later, after), (saved, before)):
        saver.restore(snapshot)
        assert game.it is thing and read(thing) == expected


def test_sprites_come_back_to_their_groups():
    sprite = pytest.importorskip("pygame.sprite")

    class Bat(sprite.Sprite):
        health = 2

    game = Game()
    game.bats = sprite.Group(Bat())
    saver = Saver(game)
    saved = saver.save()
    (bat,) = game.bats
    bat.health -= 1
    bat.kill()
    saver.restore(saved)
    assert list(game.bats) == [bat] and bat.alive() and bat.health == 2


def test_a_mover_that_is_not_in_use_is_saved_too():
    game = Game()
    game.spare, game.hero = game.hero, sf.Platformer(game.focus)
    saver = Saver(game)
    saved = saver.save()
    game.focus.mover = game.spare
    game.spare.jump_height = 99
    saver.restore(saved)
    assert game.focus.mover is game.hero and game.spare.jump_height == 18


def test_what_has_not_changed_is_not_copied_again():
    game = Game()
    game.scenery = [[number, (number, 0.5)] for number in range(500)]
    saver = Saver(game)
    first = saver.save()
    game.scenery[7][0] = -1
    second = saver.save()
    assert {key for key in second if second[key] is not first[key]} == {id(game.scenery[7]), id(game.world)}
