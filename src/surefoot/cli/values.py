"""Reads the value of a flag from its text. Each function is a `type=` for argparse."""

import argparse
import math
import re
from typing import Any

from surefoot.game.stock.goals import COINS, SIDES
from surefoot.model.roles import ROLES

WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False, "none": None}


def not_negative(text: str) -> float:
    return _numbers(text, "a number, 0 or more", counts=(1,), least=0)[0]


def positive(text: str) -> float:
    return _numbers(text, "a number above 0", counts=(1,), least=math.ulp(0))[0]


def whole_number(text: str, least: int = 0) -> int:
    if not text.isdecimal() or int(text) < least:
        raise argparse.ArgumentTypeError(f"expected a whole number, {least} or more, not {text!r}")
    return int(text)


def _numbers(text: str, wanted: str, *, counts: tuple[int, ...], least: float = -math.inf) -> list[float]:
    try:
        numbers = [float(part) for part in re.split("[,xX]", text)]
    except ValueError:
        numbers = []
    if len(numbers) not in counts or not all(math.isfinite(number) and number >= least for number in numbers):
        raise argparse.ArgumentTypeError(f"expected {wanted}, not {text!r}")
    return numbers


def point(text: str) -> tuple[float, float]:
    x, y = _numbers(text, "two numbers, as in 40,96", counts=(2,))
    return x, y


def goal(text: str) -> str | tuple[float, ...]:
    if text.strip().lower() in (*SIDES, COINS):
        return text
    wanted = f"X,Y for a point, X,Y,W,H for a rectangle, or one of {', '.join(SIDES)} and {COINS}"
    return tuple(_numbers(text, wanted, counts=(2, 4)))


def size(text: str) -> tuple[float, float]:
    width, height = _numbers(text, "a width and height above 0, as in 12x14", counts=(2,), least=math.ulp(0))
    return width, height


def tile_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([1-9]\d{0,8})(?:[,xX]([1-9]\d{0,8}))?", text)
    if not found:
        raise argparse.ArgumentTypeError(f"expected whole px above 0, as in 16 or 16x24, not {text!r}")
    return int(found[1]), int(found[2] or found[1])


def name_or_number(text: str) -> str | int:
    return int(text) if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text) else text


def hero_setting(text: str) -> tuple[str, Any]:
    name, _, value = (part.strip() for part in text.partition("="))
    if not name or not value:
        raise argparse.ArgumentTypeError(f"expected SETTING=VALUE, as in air_jumps=1, not {text!r}")
    try:
        return name, WORDS[value.lower()] if value.lower() in WORDS else float(value)
    except ValueError:
        return name, value  # refused later, by what knows the setting


def named_role(text: str) -> tuple[str | int, str]:
    name, _, role = text.rpartition("=")  # from the right, since "=" is itself a symbol
    if not name:
        raise argparse.ArgumentTypeError(f"expected NAME=ROLE, as in background=solid, not {text!r}")
    if role not in ROLES:
        raise argparse.ArgumentTypeError(f"{role!r} is not a role; use one of: {', '.join(ROLES)}")
    return name_or_number(name), role
