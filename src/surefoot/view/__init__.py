"""Drawing with pygame: levels, a camera, a debug overlay, and a window loop for small games."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

try:
    import pygame  # noqa: F401
except ModuleNotFoundError as error:
    if error.name != "pygame":
        raise
    raise ModuleNotFoundError(
        "drawing needs pygame, which is not installed. Install it with: pip install pygame-ce", name="pygame"
    ) from None

from surefoot.model.input import Input
from surefoot.view.drawing.camera import Camera
from surefoot.view.drawing.pen import Pen
from surefoot.view.level.level_view import LevelView
from surefoot.view.play.scene import Scene
from surefoot.view.play.stock import StockScene
from surefoot.view.play.window import run
from surefoot.view.tools.overlay import Overlay

__all__ = ["Camera", "Input", "LevelView", "Overlay", "Pen", "Scene", "StockScene", "run"]
