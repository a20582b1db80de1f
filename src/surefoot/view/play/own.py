"""A game of the user's own in the window, whether or not it is a `Scene`."""

from typing import Any

from surefoot.game.own.protocol import MakeGame, made_by, name_of, new_game, require_whole
from surefoot.model.input import Input
from surefoot.view.drawing.colors import FLAT_COLORS
from surefoot.view.drawing.pen import Pen
from surefoot.view.play.scene import Scene

# The attributes that the window reads.
OF_ANY_GAME = ("focus", "outcome")
OF_A_SCENE = (*OF_ANY_GAME, "status", "title", "hint", "sensors", "colors", "view_height")


class OwnScene(Scene):
    """One that is no `Scene` has its bodies drawn as plain figures."""

    hint = f"{Scene.hint}    X: action"

    def __init__(self, game: Any) -> None:
        self._game, self.world = game, game.world
        self.title = name_of(game)
        self._mirror()

    def tick(self, held: Input) -> None:
        self._game.tick(held)
        require_whole(self._game, self.world)
        self._mirror()

    def draw(self, pen: Pen) -> None:
        if isinstance(self._game, Scene):
            self._game.draw(pen)
            return
        for body in self.world.bodies:
            if body is self.focus:
                pen.figure(FLAT_COLORS["spawn"], body, getattr(body.mover, "facing", 1))
            elif not body.solid:  # the level's view has those
                pen.figure(FLAT_COLORS.get(body.tag, FLAT_COLORS["enemy"]), body, body.vx or 1)

    def _mirror(self) -> None:
        for name in OF_A_SCENE if isinstance(self._game, Scene) else OF_ANY_GAME:
            setattr(self, name, getattr(self._game, name))


def scene_of(make_game: MakeGame) -> Scene:
    """To be played, a `Scene` needs no focus, and may change its world."""
    made = made_by(make_game)
    return made if isinstance(made, Scene) else OwnScene(new_game(lambda: made))
