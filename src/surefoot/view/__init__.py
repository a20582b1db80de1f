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

from surefoot.game.input import Input
from surefoot.view.camera import Camera
from surefoot.view.level_view import LevelView
from surefoot.view.overlay import Overlay
from surefoot.view.pen import Pen
from surefoot.view.scene import Scene
from surefoot.view.stock import StockScene
from surefoot.view.window import run

__all__ = ["Camera", "Input", "LevelView", "Overlay", "Pen", "Scene", "StockScene", "run"]
