"""A game, as the window loop sees it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Literal

from surefoot.api.body import Body
from surefoot.api.world import World
from surefoot.model.input import Input
from surefoot.movers.sensors import Sensors
from surefoot.view.drawing.colors import Paint
from surefoot.view.drawing.pen import Pen

VIEW_ROWS = 15  # tiles in view round the focus, by default


class Scene:
    """One go at a game. Subclass it, build `self.world` in `__init__`, and hand the class to `run`.

    Keep all of the logic in `tick`, which needs no window. A test then plays the game like this:

        scene = MyGame()
        while scene.outcome == "playing":
            scene.tick(Input(x=1, jump=scene.world.tick % 40 < 20))

    world: the world. The window draws its level, shapes and moving platforms; `draw` adds the rest.
    focus: the body that the camera follows. None shows the whole level.
    outcome: "playing", "won" or "lost". The window stops ticking, and shows a banner, when it changes.
    status: text for the top of the window, such as the score.
    title, hint: the window's caption, and a line about the controls.
    sensors: any `Sensors` for the debug overlay to show.
    colors: changes to the flat art's colours, by role, "sky" or "grass".
    view_height: how much of the world to show round `focus`, in px. None is 15 tiles.
    """

    world: World
    focus: Body | None = None
    outcome: Literal["playing", "won", "lost"] = "playing"
    status: str = ""
    title: str = "Surefoot"
    hint: str = "Arrows: move    Space: jump"
    sensors: Sequence[Sensors] = ()
    colors: Mapping[str, Paint] = MappingProxyType({})
    view_height: float | None = None

    def tick(self, held: Input) -> None:
        """Play one tick: pass `held` to the movers, call `world.step()` once, and act on its contacts."""
        self.world.step()

    def draw(self, pen: Pen) -> None:
        """Draw the characters over the level, at their `draw_pos`. Change nothing here.

        In a wrapped world it is called once for each repeat in view, so bodies cross the seam by themselves.
        """

    def _scene_to_take_over(self) -> "Scene | None":
        """Asked each frame, paused or not: a scene that is to take over from this one."""
        return None

    def _warning_over_game(self) -> str:
        """Text to show over the game."""
        return ""
