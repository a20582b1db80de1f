"""The keyboard and any gamepads, merged into one input."""

from collections import deque
from typing import Any

import pygame
from pygame._sdl2 import controller

from surefoot.model.input import Input

BUTTONS = ("left", "right", "up", "down", "jump", "action")

# As on a US keyboard. `_as_us_key` allows for other layouts.
KEYS = {
    **dict.fromkeys((pygame.K_LEFT, pygame.K_a), "left"),
    **dict.fromkeys((pygame.K_RIGHT, pygame.K_d), "right"),
    **dict.fromkeys((pygame.K_UP, pygame.K_w), "up"),
    **dict.fromkeys((pygame.K_DOWN, pygame.K_s), "down"),
    **dict.fromkeys((pygame.K_SPACE, pygame.K_z, pygame.K_k), "jump"),
    **dict.fromkeys((pygame.K_x, pygame.K_j), "action"),
    **dict.fromkeys((pygame.K_TAB, pygame.K_F1), "overlay"),
    **dict.fromkeys((pygame.K_r, pygame.K_F5), "restart"),  # Colemak has its R among WASD
    pygame.K_p: "pause",
    pygame.K_ESCAPE: "quit",
}
_WASD_PLACES = {
    pygame.KSCAN_W: pygame.K_w,
    pygame.KSCAN_A: pygame.K_a,
    pygame.KSCAN_S: pygame.K_s,
    pygame.KSCAN_D: pygame.K_d,
}
_BUTTON_PLACES = {
    pygame.KSCAN_Z: pygame.K_z,
    pygame.KSCAN_X: pygame.K_x,
    pygame.KSCAN_J: pygame.K_j,
    pygame.KSCAN_K: pygame.K_k,
}
_INITIAL_PLACES = {pygame.KSCAN_R: pygame.K_r, pygame.KSCAN_P: pygame.K_p}
# For the pads that SDL knows the layout of.
PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_A: "jump",
    pygame.CONTROLLER_BUTTON_B: "action",
    pygame.CONTROLLER_BUTTON_X: "action",
    pygame.CONTROLLER_BUTTON_BACK: "overlay",
    pygame.CONTROLLER_BUTTON_START: "restart",
}
OTHER_PAD_BUTTONS = {0: "jump", 1: "action", 2: "action", 6: "overlay", 7: "restart"}

DEAD_ZONE = (0.25, 0.5)  # wider for y, so that a stick held a little low does not drop through floors
FULL_TILT = 0.85
STICK_STEPS = 8  # a stick's tilt is rounded to eighths, which keeps replays short and exact
MOST_PENDING = 4  # changes of one button that can wait for a tick

KEYBOARD = -1  # in place of a pad's instance id


def _as_us_key(key: int, scancode: int) -> int:
    """Keys chosen for their place go by scancode. R and P, which the screen names, go by letter if they can."""
    if not scancode:  # an event that a program made
        return key
    if scancode in _WASD_PLACES:
        return _WASD_PLACES[scancode]
    if key in _INITIAL_PLACES.values():
        return key
    if scancode in _BUTTON_PLACES:
        return _BUTTON_PLACES[scancode]
    if scancode in _INITIAL_PLACES and not 0 < key < 128:  # another alphabet
        return _INITIAL_PLACES[scancode]
    return pygame.K_UNKNOWN if key in _WASD_PLACES.values() else key


class Controls:
    """Feed it every event, and call `read` once a tick.

    Each press and release is shown to at least one tick, however quickly the next follows it.
    """

    def __init__(self) -> None:
        self._sources: dict[str, set[tuple[int, object]]] = {name: set() for name in BUTTONS}
        self._pending: dict[str, deque[bool]] = {name: deque(maxlen=MOST_PENDING) for name in BUTTONS}
        self._sticks: dict[tuple[int, int], float] = {}  # by pad and axis
        self._pads: dict[int, tuple[Any, ...]] = {}  # a pad sends events only while it is held open
        self._known: set[int] = set()  # those that send controller events as well as raw ones

    def listen_for_pads(self) -> None:
        pygame.joystick.init()
        controller.init()
        for index in range(pygame.joystick.get_count()):
            self._open(index)

    def feed(self, event: pygame.event.Event) -> str | None:
        """Returns "overlay", "restart", "pause" or "quit" if the event asks for that."""
        pad = getattr(event, "instance_id", KEYBOARD)
        if event.type == pygame.QUIT:
            return "quit"
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            key = _as_us_key(event.key, getattr(event, "scancode", 0))
            return self._set(KEYS.get(key), (KEYBOARD, key), event.type == pygame.KEYDOWN)
        if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            down = event.type == pygame.CONTROLLERBUTTONDOWN
            return self._set(PAD_BUTTONS.get(event.button), (pad, event.button), down)
        if event.type == pygame.CONTROLLERAXISMOTION:
            self._sticks[pad, event.axis] = event.value / 32767
        elif event.type == pygame.JOYDEVICEADDED:
            self._open(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._unplug(pad)
        elif pad not in self._known:
            return self._feed_other_pad(event, pad)
        return None

    def read(self) -> Input:
        left, right, up, down, jump, action = (
            self._pending[name].popleft() if self._pending[name] else bool(self._sources[name])
            for name in BUTTONS
        )
        return Input(float(right - left) or self._tilt(0), float(down - up) or self._tilt(1), jump, action)

    def forget_taps(self) -> None:
        """Drop the presses that came while no tick was running."""
        for changes in self._pending.values():
            changes.clear()

    def _feed_other_pad(self, event: pygame.event.Event, pad: int) -> str | None:
        if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            down = event.type == pygame.JOYBUTTONDOWN
            return self._set(OTHER_PAD_BUTTONS.get(event.button), (pad, event.button), down)
        if event.type == pygame.JOYAXISMOTION:
            self._sticks[pad, event.axis] = event.value
        elif event.type == pygame.JOYHATMOTION:
            x, y = event.value
            for name, down in (("left", x < 0), ("right", x > 0), ("up", y > 0), ("down", y < 0)):
                self._set(name, (pad, "hat"), down)
        return None

    def _set(self, name: str | None, source: tuple[int, object], down: bool) -> str | None:
        if name is None or name not in self._sources:
            return name if down else None
        sources = self._sources[name]
        was_down = bool(sources)
        (sources.add if down else sources.discard)(source)
        if bool(sources) != was_down:
            self._pending[name].append(down)
        return None

    def _tilt(self, axis: int) -> float:
        tilt = max((tilt for (_, which), tilt in self._sticks.items() if which == axis), key=abs, default=0.0)
        amount = max(0.0, min(1.0, (abs(tilt) - DEAD_ZONE[axis]) / (FULL_TILT - DEAD_ZONE[axis])))
        return round(amount * STICK_STEPS) * (1 if tilt > 0 else -1) / STICK_STEPS

    def _open(self, index: int) -> None:
        try:
            stick = pygame.joystick.Joystick(index)
            pad = stick.get_instance_id()
            self._pads[pad] = (stick,)
            if controller.is_controller(index):
                self._pads[pad] = (stick, controller.Controller(index))
                self._known.add(pad)
        except pygame.error:  # it was unplugged again
            return

    def _unplug(self, pad: int) -> None:
        self._pads.pop(pad, None)
        self._sticks = {key: tilt for key, tilt in self._sticks.items() if key[0] != pad}
        for name, sources in self._sources.items():
            for source in [source for source in sources if source[0] == pad]:
                self._set(name, source, False)
