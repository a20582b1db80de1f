"""`check_game` on games that are badly made, do not repeat, or meet a limit."""

import random
import time

import pytest
from support.own_games import SHUT, Busy, Game, check, game

import surefoot as sf


def test_a_game_that_does_not_repeat_is_refused_with_the_tick():
    def rules(self, held):
        if self.world.tick >= 7:
            self.focus.move(random.uniform(-0.2, 0.2), 0)

    for rows in (Game.rows, ("#####", "P..#G", "#####")):
        with pytest.raises(ValueError, match=r"not repeatable.*from tick 7\b"):
            check(game(*rows, rules=rules))


def test_particles_that_do_not_repeat_spoil_only_the_checksums():
    report = check(game(base=Busy, set_up=lambda self: (Busy.set_up(self), self.dice.seed())))
    assert report.verdict == "beatable" and "something else in the world differs" in str(report)


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (Game(), TypeError, "pass its class"),
        (sf.from_text(["PG", "##"]), TypeError, "sf.check"),
        (object, TypeError, "has no `world`"),
        (game(set_up=lambda self: setattr(self, "focus", self.hero)), TypeError, "mover.body"),
        (game(set_up=lambda self: setattr(self, "focus", None)), TypeError, "player's body"),
        (game(rules=lambda self, _: setattr(self, "outcome", "win")), ValueError, "not 'win'"),
        (game(rules=lambda self, _: setattr(self, "world", sf.World())), ValueError, "replaced its world"),
        (game(search_key=[1]), TypeError, "hashable"),
        (game(goals=(4, 5)), TypeError, "list of points"),
        (lambda one=Game(): one, ValueError, "new game"),  # noqa: B008
        (game(search_key=property(lambda self: self.misspelt)), AttributeError, "misspelt"),
    ],
)
def test_a_bad_game_is_told_what_is_wrong(make, error, words):
    with pytest.raises(error, match=words):
        sf.check_game(make)


def test_a_game_that_wants_arguments_is_told_the_remedy():
    with pytest.raises(TypeError, match="give them defaults"):
        sf.check_game(lambda level: None)


def test_the_limits_hold_for_slow_ticks_and_big_state():
    slow = game(*SHUT, rules=lambda self, _: time.sleep(0.001))
    assert check(slow, time_limit=0.05).limit == "time"
    heavy = game(*SHUT, rules=lambda self, _: setattr(self, "frame", bytearray(100_000)))
    assert check(heavy, memory_limit=0.5).limit == "memory"


@pytest.mark.parametrize("unit", ["x", b"x"])
def test_text_counts_towards_the_memory_limit(unit):
    def rules(self, held):
        self.log = unit * (1_000_000 + self.world.tick)

    assert check(game(*SHUT, rules=rules), memory_limit=5).limit == "memory"
