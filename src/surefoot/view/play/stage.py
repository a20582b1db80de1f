"""A scene as it is shown: its pace, its camera and its frames. Knows nothing of windows or events."""

import math
from collections.abc import Callable

import pygame

from surefoot.api.world import World
from surefoot.model import rects
from surefoot.model.constants import Rect
from surefoot.model.input import Input
from surefoot.view.drawing.camera import Camera
from surefoot.view.drawing.pen import Pen, screen_area
from surefoot.view.level.level_view import NO_LEVEL, LevelView, laps
from surefoot.view.play.hud import Hud
from surefoot.view.play.room_camera import RoomCamera
from surefoot.view.play.scene import VIEW_ROWS, Scene
from surefoot.view.tools.overlay import Overlay

HINT_SECONDS = 6
MARGIN_COLOR = "#11131c"
KEYS_HINT = "R: restart    P: pause    Tab: overlay    Esc: quit"
BANNERS = {"won": ("You won!", "#ffd84d"), "lost": ("Game over", "#ff7a85")}


class Stage:
    def __init__(self, scene: Scene, size: tuple[int, int]) -> None:
        _check(scene)
        self.scene = scene
        self.camera = Camera(size)
        self._hud = Hud()
        self._overlay: Overlay | None = None
        self._stepped = False  # whether the scene's last tick stepped its world
        self._take_world()

    def play(self, seconds: float, read_input: Callable[[], Input]) -> None:
        """Run the ticks that are due, each with its own input, and move the camera."""
        self._clock.advance(seconds, on_tick=lambda _: self._tick(read_input))
        # Drawn between the same two ticks over and over, a world that has stopped would tremble.
        self.scene.world._behind = self._clock._behind if self._stepped else 0.0
        self._follow(seconds)

    def run_ticks(self, ticks: int) -> None:
        """Run that many with nothing held, or until the game is over."""
        for _ in range(ticks):
            if self.scene.outcome != "playing":
                break
            self.scene.tick(Input())
            _check(self.scene)
            self._follow(1 / self.scene.world.tick_rate)

    def draw(self, surface: pygame.Surface, *, overlay: bool = False, paused: bool = False) -> None:
        scene, camera = self.scene, self.camera
        if surface.get_size() != camera.size:
            camera.size = surface.get_size()
            self._fit_camera()
        surface.set_clip(None)
        shown = self._shown(surface.get_rect())
        if shown != surface.get_rect():
            surface.fill(MARGIN_COLOR)
        surface.set_clip(shown)
        self._view.draw(surface, camera)
        for lap in laps(camera, scene.world):
            scene.draw(Pen(surface, lap))
        if overlay:
            self._overlay = self._overlay or Overlay(scene.world)
            self._overlay.draw(surface, camera, sensors=scene.sensors)
        surface.set_clip(None)
        fresh = scene.world.tick < HINT_SECONDS * scene.world.tick_rate
        self._hud.draw(surface, scene.status, f"{scene.hint}    {KEYS_HINT}" if fresh or paused else "")
        if isinstance(scene, Scene) and (warning := scene._warning_over_game()):
            self._hud.warn(surface, warning)
        if scene.outcome in BANNERS:
            self._hud.banner(surface, *BANNERS[scene.outcome], "Press R to play again")
        elif paused:
            self._hud.banner(surface, "Paused", "white", "Press P to go on")

    def _tick(self, read_input: Callable[[], Input]) -> None:
        before = self.scene.world.tick
        if self.scene.outcome == "playing":
            self.scene.tick(read_input())
            _check(self.scene)
        self._stepped = self.scene.world.tick != before

    def _take_world(self) -> None:
        self._world = self.scene.world
        # A scene steps its own world, after reading its input. So an empty one keeps the time.
        self._clock = World(tick_rate=self._world.tick_rate)
        self._level = self._world.level or NO_LEVEL
        self._view = LevelView(self._world, colors=self.scene.colors)
        self._overlay = None
        self._follower = RoomCamera(self.camera, self._level) if len(self._level.rooms) > 1 else self.camera
        self._fit_camera()

    def _bounds(self) -> Rect | None:
        """The level, or with none, all that the world holds when there is nobody to follow."""
        if self._level.columns and self._level.rows:
            return self._level.rect
        held = [shape.rect for shape in self._world.shapes] + [body.rect for body in self._world.bodies]
        bounds = None if self.scene.focus else rects.bounds_of(held)
        return None if bounds is None else rects.grown(bounds, 16)

    def _fit_camera(self) -> None:
        """Choose the zoom for the window's size, and look at the focus."""
        camera, focus, tile = self.camera, self.scene.focus, self._level.tile_size[1]
        (width, height), bounds = camera.size, self._bounds()
        zoom = min(height, width * 0.75) / (self.scene.view_height or VIEW_ROWS * tile)
        if focus and zoom >= 2:
            zoom = round(zoom)  # whole numbers keep pixel art even
        if bounds:
            whole = min(width / bounds[2], height / bounds[3])
            zoom = max(zoom, min(whole, 2 * zoom)) if focus else whole
        camera.zoom = math.floor(zoom * tile + 1e-9) / tile or max(zoom, 1e-3)  # whole px for a tile
        if bounds and self._has_sky():
            x, y, level_width, level_height = bounds
            sky = max(0.0, height / camera.zoom - level_height)
            bounds = x, y - sky, level_width, level_height + sky
        camera.bounds = bounds
        if focus:
            self._follower.look_at(focus.draw_center)
        else:
            camera.look_at(camera.center)

    def _follow(self, seconds: float) -> None:
        if self.scene.world is not self._world:
            self._take_world()
        if self.scene.focus:
            self._follower.follow(self.scene.focus.draw_center, seconds)

    def _has_sky(self) -> bool:
        """Whether a level lower than the window stands on its bottom edge, under open sky."""
        return self.scene.focus is not None and self._world.edges[1] == "open"

    def _shown(self, screen: pygame.Rect) -> pygame.Rect:
        """The part of the screen that is in the level, or in its sky."""
        if not (self._level.columns and self._level.rows):
            return screen
        area = screen_area(self.camera, self._level.rect)
        if self._has_sky():
            area.union_ip((area.left, 0, area.width, 1))
        return area.clip(screen)


def _check(scene: Scene) -> None:
    if not hasattr(scene, "world"):
        raise TypeError(f"{type(scene).__name__} has no world: set self.world = sf.World(...) in __init__")
    if scene.focus is not None and not hasattr(scene.focus, "draw_center"):
        raise TypeError(f"focus must be a Body or None, not {scene.focus!r}; for a mover, give mover.body")
    if scene.outcome != "playing" and scene.outcome not in BANNERS:
        raise ValueError(f'outcome must be "playing", "won" or "lost", not {scene.outcome!r}')
