"""The colour of each role, and shades of a colour."""

from collections.abc import Mapping

import pygame

Paint = str | tuple[int, int, int] | tuple[int, int, int, int] | pygame.Color
Palette = dict[str, pygame.Color]

FLAT_COLORS = {
    "sky": "#7cc4f2",
    "grass": "#67c14f",
    "solid": "#94673f",
    "one_way": "#f7fbff",
    "ice": "#b9ecf7",
    "conveyor_left": "#565d73",
    "conveyor_right": "#565d73",
    "spring": "#f2643f",
    "door": "#a4502e",
    "ladder": "#dba45b",
    "hazard": "#e0475b",
    "coin": "#ffcf33",
    "goal": "#f0455a",
    "key": "#ffdf5e",
    "trigger": "#c79bf2",
    "platform": "#8a93ad",
    "water": "#1f6fe0",
    "zone": "#ffffff",
    "crate": "#d9a052",
    "moving_hazard": "#e0475b",
    "spawn": "#4a7df0",
    "enemy": "#a855c9",
}

COLLISION_COLORS = {
    "sky": "#171a24",
    "solid": "#8792a8",
    "one_way": "#58c777",
    "ice": "#a5eaff",
    "conveyor_left": "#2fa8a0",
    "conveyor_right": "#2fa8a0",
    "spring": "#ff8fc7",
    "door": "#a8683a",
    "ladder": "#e0b880",
    "hazard": "#f0404f",
    "coin": "#ffd930",
    "goal": "#ffffff",
    "key": "#ff9a26",
    "trigger": "#8d7bff",
    "platform": "#b8d93f",
    "water": "#2fb4ff",
    "zone": "#9df2c9",
    "crate": "#d9863b",
    "moving_hazard": "#ff5c3d",
    "spawn": "#3d8bff",
    "enemy": "#d052e8",
}


def palette(defaults: Mapping[str, str], changes: Mapping[str, Paint]) -> Palette:
    for name in changes:
        if name not in FLAT_COLORS:
            raise ValueError(f"colors has no {name!r}; its names are: {', '.join(FLAT_COLORS)}")
    return {name: pygame.Color(color) for name, color in {**defaults, **changes}.items()}


def darker(color: pygame.Color, amount: float = 0.3) -> pygame.Color:
    return color.lerp((30, 22, 46, color.a), amount)


def lighter(color: pygame.Color, amount: float = 0.4) -> pygame.Color:
    return color.lerp((255, 255, 255, color.a), amount)


def faded(color: pygame.Color, alpha: int) -> pygame.Color:
    return pygame.Color(color.r, color.g, color.b, alpha)
