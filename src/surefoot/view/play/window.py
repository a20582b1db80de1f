"""The window loop."""

import os
import time
import warnings
from collections.abc import Callable
from typing import TypeVar, cast

import pygame

from surefoot.formats import plain
from surefoot.game.own.importing import stop_if_importing
from surefoot.model import checks
from surefoot.view.controls import Controls
from surefoot.view.play.scene import Scene
from surefoot.view.play.stage import Stage
from surefoot.view.tools.images import check_image_path, save_image

S = TypeVar("S", bound=Scene)

WINDOW_SIZE = (1280, 720)
MOST_OF_DESKTOP = 0.85
UNKNOWN_REFRESH_RATE = 120  # frames a second, where the display does not say
NO_DISPLAY = (
    "there is no display to open a window on. Run this on a desktop (or through ssh -X), "
    "or with no window: give view.run ticks= and screenshot=, or the command --ticks 60 --screenshot frame.png"
)


def run(
    make_scene: Callable[[], S],
    *,
    ticks: int | None = None,
    screenshot: str | os.PathLike[str] | None = None,
    size: tuple[int, int] = WINDOW_SIZE,
    overlay: bool = False,
) -> S:
    """Play a scene in a resizable window until it is closed. Returns the scene as it was left.

    make_scene: a `Scene` subclass, or any function that makes one. It is called again for each restart.
    ticks: open no window, and run this many ticks flat out with nothing held.
    screenshot: a PNG file to save the last frame in. With no display, that is the first frame.
    size: of the window, in px.
    overlay: start with the debug overlay on.

    Raises `OSError` if it needs a display and there is none.
    """
    stop_if_importing()
    if isinstance(make_scene, Scene):
        raise TypeError("run needs a way to restart: pass the class, as in run(MyGame), or a function")
    if ticks is not None and ticks < 0:
        raise ValueError(f"ticks must be 0 or more, not {ticks}")
    width, height = checks.point(size, "size")
    if min(width, height) < 1:
        raise ValueError(f"size must be 1 px or more each way, as in (1280, 720), not {size!r}")
    size = round(width), round(height)
    if screenshot is not None:
        check_image_path(screenshot)
    scene = make_scene()
    if ticks is None and _has_display():
        try:
            scene, frame = _play_in_window(scene, make_scene, size, overlay)
        finally:
            pygame.display.quit()
    elif ticks is None and screenshot is None:
        raise OSError(NO_DISPLAY)
    else:
        stage, frame = Stage(scene, size), pygame.Surface(size, 0, 32)
        stage.run_ticks(ticks or 0)
        stage.draw(frame, overlay=overlay)
    if screenshot is not None:
        save_image(frame, screenshot)
    return scene


def _has_display() -> bool:
    try:
        pygame.display.init()
    except pygame.error:
        return False
    # SDL falls back on these without a word, and the game would run unseen for ever.
    unseen = pygame.display.get_driver() in ("offscreen", "dummy", "evdev")
    return not unseen or bool(os.environ.get("SDL_VIDEODRIVER"))


def _open_window(size: tuple[int, int]) -> None:
    desktop = next(iter(pygame.display.get_desktop_sizes()), size)
    shrink = min(1.0, *(MOST_OF_DESKTOP * desktop[axis] / size[axis] for axis in (0, 1)))
    size = round(size[0] * shrink), round(size[1] * shrink)
    try:
        with warnings.catch_warnings(action="ignore"):  # pygame warns where there is no graphics card
            pygame.display.set_mode(size, pygame.RESIZABLE, vsync=1)
    except pygame.error:
        try:
            pygame.display.set_mode(size, pygame.RESIZABLE)
        except pygame.error as error:
            raise OSError(f"{NO_DISPLAY} ({error})") from None


def _frame_rate_cap() -> int:
    """For when vsync is not honoured. Only pygame-ce can ask the display."""
    ask = getattr(pygame.display, "get_current_refresh_rate", None)
    rate = ask() if ask else 0
    return rate + 1 if rate > 0 else UNKNOWN_REFRESH_RATE


def _play_in_window(
    scene: S, make_scene: Callable[[], S], size: tuple[int, int], overlay: bool
) -> tuple[S, pygame.Surface]:
    pygame.display.set_caption(plain(scene.title))  # it may hold a file's name
    _open_window(size)
    if hasattr(pygame.key, "stop_text_input"):
        pygame.key.stop_text_input()  # or holding a letter brings up a menu of accents
    controls, clock, stage = Controls(), pygame.time.Clock(), Stage(scene, size)
    controls.listen_for_pads()
    paused, closing, last = False, False, time.perf_counter()
    while True:
        for request in map(controls.feed, pygame.event.get()):
            closing |= request == "quit"
            overlay ^= request == "overlay"
            paused ^= request == "pause"
            if request == "restart":
                scene, paused = make_scene(), False
                stage, last = Stage(scene, size), time.perf_counter()
        if isinstance(scene, Scene) and (replacement := scene._scene_to_take_over()) is not None:
            scene = cast(S, replacement)
            stage, last = Stage(scene, size), time.perf_counter()
        now = time.perf_counter()
        if paused or scene.outcome != "playing":
            controls.forget_taps()
        if not paused:
            stage.play(now - last, controls.read)
        last = now
        screen = pygame.display.get_surface()
        if screen is None:
            raise OSError("the scene closed the window; to quit, post a pygame.QUIT event instead")
        stage.draw(screen, overlay=overlay, paused=paused)
        if closing:
            return scene, screen.copy()
        pygame.display.flip()
        clock.tick(_frame_rate_cap())
