"""Two players' machines stay in step, although each hears the other's input six ticks late.

Each guesses that the other still holds the same keys. When that proves wrong, it goes back and plays those
ticks again. Run it with `python examples/rollback.py`; it opens no window and no connection.
"""

import random

import surefoot as sf

LEVEL = sf.from_text(r"""
####################
#..................#
#....o..o..o..o....#
#...====....====...#
#.o......./\.....o.#
#..P...../##\......#
####################
""")
DELAY = 6  # ticks
TICKS = 300
IDLE = (0, False)  # x, jump


class Peer:
    """One machine's copy of the game."""

    def __init__(self, player):
        self.player = player
        self.world = sf.World(LEVEL)
        self.heroes = [sf.Platformer(self.world.spawn((x, 96), 12, 14)) for x in (56, 264)]
        self.scores = [0, 0]
        self.inputs = [[], []]  # each player's, by tick, as far as they are known
        self.unconfirmed = {}  # by tick: the state before it, and the guess that it was played with
        self.rollbacks = 0

    def play(self, keys):
        """Run a tick at once with the local player's keys."""
        self.inputs[self.player].append(keys)
        self._tick()

    def receive(self, keys):
        """Take the other player's keys for the earliest tick that lacks them."""
        theirs = self.inputs[1 - self.player]
        snapshot, scores, guess = self.unconfirmed.pop(len(theirs))
        theirs.append(keys)
        if keys != guess:
            self.rollbacks += 1
            now = self.world.tick
            self.world.restore(snapshot)
            self.scores = scores
            while self.world.tick < now:
                self._tick()

    def _tick(self):
        tick = self.world.tick
        held = [known[min(tick, len(known) - 1)] if known else IDLE for known in self.inputs]
        if tick >= len(self.inputs[1 - self.player]):
            # The scores are not the world's, so they are saved beside it.
            self.unconfirmed[tick] = (self.world.snapshot(), list(self.scores), held[1 - self.player])
        for hero, (x, jump) in zip(self.heroes, held, strict=True):
            hero.control(x=x, jump=jump)
        for contact in self.world.step():
            if contact.kind == "enter" and contact.tag == "coin":
                self.world.remove(contact.target)
                self.scores[self.heroes.index(contact.body.mover)] += 1


def key_presses(seed):
    dice, presses = random.Random(seed), []
    while len(presses) < TICKS:
        presses += [(dice.choice((-1, 1)), dice.random() < 0.5)] * dice.randint(10, 40)
    return presses


def main():
    peers = [Peer(0), Peer(1)]
    presses = [key_presses(1), key_presses(2)]
    for tick in range(TICKS + DELAY):
        for peer in peers:
            if tick >= DELAY:
                peer.receive(presses[1 - peer.player][tick - DELAY])
            if tick < TICKS:
                peer.play(presses[peer.player][tick])
    for peer in peers:
        checksum = peer.world.checksum()
        print(f"player {peer.player}: {peer.rollbacks} rollbacks, scores {peer.scores}, checksum {checksum}")
    if len({(peer.world.checksum(), *peer.scores) for peer in peers}) != 1:
        raise SystemExit("out of step")
    print("in step")


if __name__ == "__main__":
    main()
