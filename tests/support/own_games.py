"""Small games as users write them, for `sf.check_game`."""

import random

import surefoot as sf

LEVER = sf.Tile(solid=False, tag="lever")

SHUT = ("####", "P.#G", "####")  # no way to the goal


class Game:
    """Its hero jumps one cell up, so that there is little to search."""

    rows = ("P..G", "####")
    roles = {"L": LEVER}  # noqa: RUF012

    def __init__(self):
        self.level = sf.from_text(list(self.rows), roles=self.roles)
        self.world = sf.World(self.level, edges=("solid", "open"))
        self.focus = self.world.spawn(self.level.spawn, 12, 14)
        self.hero = self.make_hero()
        self.outcome = "playing"
        self.set_up()

    def make_hero(self):
        return sf.Platformer(self.focus, jump_height=18)

    def set_up(self):
        pass

    def steer(self, held):
        self.hero.control(held.x, held.y, held.jump)

    def rules(self, held):
        pass

    def meet(self, contact):
        pass

    def tick(self, held):
        self.steer(held)
        for contact in self.world.step():
            if contact.body is self.focus:
                if contact.tag == "goal":
                    self.outcome = "won"
                elif contact.tag == "hazard" or contact.kind == "out":
                    self.outcome = "lost"
                self.meet(contact)
        self.rules(held)


def game(*rows, base=Game, **members):
    return type("Mine", (base,), {"rows": rows or base.rows, **members})


def check(make_game, **limits):
    """A route is played again here, in a game of its own."""
    report = sf.check_game(make_game, **{"time_limit": 600} | limits)
    if report.verdict == "beatable":
        played = make_game()
        for held in report.replay.inputs:
            assert played.outcome == "playing"
            played.tick(held)
        assert played.outcome == "won"
    return report


def verdict(make_game, **limits):
    return check(make_game, **limits).verdict


class Busy(Game):
    """All of this changes in every tick, and none of it matters."""

    def set_up(self):
        self.dice, self.score, self.dust, self.hero.age = random.Random(1), 0, [], 0

    def rules(self, held):
        self.score += 1 + held.jump
        self.hero.age += 1
        self.status = f"{self.score}"
        if self.world.tick % 3 == 0:
            x, y = self.focus.center
            self.dust.append(self.world.add(x, y, 2, 2, vx=self.dice.uniform(-30, 30), tag="dust"))
        if len(self.dust) > 2:
            self.world.remove(self.dust.pop(0))
