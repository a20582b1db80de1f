"""Levels drawn in characters."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from surefoot.formats.common.overrides import Meaning, Overrides, Roles
from surefoot.formats.reading.limits import MAX_KINDS, Budget, tile_size_of
from surefoot.formats.reading.names import listed, quoted
from surefoot.formats.simple.single_layer import check_in_order, check_size, single_layer_level
from surefoot.model.cells import CellKind
from surefoot.model.errors import LevelError
from surefoot.model.level import Level
from surefoot.model.roles import SOLID_ROLES

SYMBOLS = {
    "#": "solid",
    "/": "solid",
    "\\": "solid",
    "=": "one_way",
    "H": "ladder",
    "^": "hazard",
    "o": "coin",
    "G": "goal",
    "P": "spawn",
    "E": "enemy",
    "_": "ice",
    "<": "conveyor_left",
    ">": "conveyor_right",
    "T": "spring",
    "k": "key",
    "D": "door",
}
# These neither come first in a palette, which would change checksums, nor make a CSV file one of symbols:
# "A,B,C" is a header.
_RARE_SYMBOLS = {"~": "water", "B": "crate"}
_BLANKS = ". \N{NO-BREAK SPACE}"
_SLOPES = {"/": ((0, 1), (1, 0), (1, 1)), "\\": ((0, 0), (1, 1), (0, 1))}
_LOWER_HALF = ((0, 0.5), (1, 0.5), (1, 1), (0, 1))


def from_text(
    text: str | Iterable[str], *, tile_size: int | tuple[int, int] = 16, roles: Roles | None = None
) -> Level:
    """A level from a string or a list of rows, one character a cell.

    `.` or a space is empty, `#` solid, `/` and `\\` slopes, `=` one-way, `H` a ladder, `^` a hazard, `o` a
    coin, `G` the goal, `P` the spawn, `E` an enemy, `_` ice, `<` and `>` conveyors, `T` a spring, `k` a key,
    `D` a door, `~` water and `B` a crate. `roles` adds symbols or changes them, as in {"X": "solid"}.

    A string loses the blank lines around it and the indent that its rows share. A list is taken as it is.
    """
    size, overrides = tile_size_of(tile_size), Overrides(roles)
    if isinstance(text, str):
        return read_text(text, size, overrides)
    check_in_order(text, "the text", "['P..', '###']")
    rows = list(text) if isinstance(text, Iterable) else None
    if rows is None or not all(isinstance(row, str) for row in rows):
        raise TypeError("from_text takes a string or a list of strings; for a file use sf.load")
    if "\n" in rows[:-1] and rows[0] != "\n" and all(len(row) == 1 for row in rows):
        raise TypeError("from_text takes whole rows, not single characters; join them with ''.join(...)")
    return symbol_level([row.rstrip("\r\n") for row in rows], size, overrides)


def split_lines(text: str) -> tuple[list[str], int]:
    """The lines, less the blank ones around them, and the number of the first."""
    text = text.lstrip("\ufeff").rstrip("\x1a")  # the user may have read it from a file, marks and all
    end = "\n" if "\n" in text else "\r"
    Budget().cells(0, text.count(end))  # the rows alone may be too many
    lines = text.split(end)
    if "\r" in text and end == "\n":  # line by line is several times quicker than replacing pairs
        _rewrite(lines, lambda line: line.removesuffix("\r").removesuffix("\r"))
        if any("\r" in line for line in lines):
            Budget().cells(0, sum(line.count("\r") for line in lines))
            lines = [part for line in lines for part in line.split("\r")]
    while lines and not lines[-1].strip():
        lines.pop()
    first = next((index for index, line in enumerate(lines) if line.strip()), 0)
    return lines[first:], first + 1


def _rewrite(lines: list[str], change: Callable[[str], str]) -> None:
    """In place, since a second list would be a second copy of the file."""
    for index, line in enumerate(lines):
        lines[index] = change(line)


def remove_indent(lines: list[str]) -> int:
    """Removes the indent that the lines share, and returns its length."""
    margins = [line[: len(line) - len(line.lstrip())] for line in lines if line.strip()]
    indent = len(os.path.commonprefix(margins))  # noqa: RUF071 (these are not paths)
    _rewrite(lines, lambda line: line[indent:])
    return indent


def read_text(text: str, tile_size: tuple[int, int], overrides: Overrides) -> Level:
    lines, first_line = split_lines(text)
    indent = 0
    space = overrides.exactly(" ")
    if space is None or space.role == "empty":
        indent = remove_indent(lines)
        # Spaces at the end of a line are cells only where they pad a level of spaces to a rectangle.
        padded = "." not in text and "\t" not in text and len(set(map(len, lines))) == 1
        if not padded:
            _rewrite(lines, str.rstrip)
    return symbol_level(lines, tile_size, overrides, first_line, indent)


def symbol_level(
    rows: list[str], tile_size: tuple[int, int], overrides: Overrides, first_line: int = 1, indent: int = 0
) -> Level:
    if not any(rows):
        raise LevelError("the level is empty; draw at least one row, such as 'P..#'")
    check_size(max(map(len, rows)), len(rows), tile_size)
    kinds: list[CellKind] = []
    codes: dict[int, int] = {}
    unknown = []
    for symbol in _symbols_in("".join(rows)):
        meaning, role = overrides.exactly(symbol), SYMBOLS.get(symbol) or _RARE_SYMBOLS.get(symbol, "")
        if symbol in _BLANKS and (meaning is None or meaning.role == "empty"):
            codes[ord(symbol)] = 0
        elif meaning is None and not role:
            unknown.append(symbol)
        else:
            meaning = meaning or Meaning(role, f"the symbol {quoted(symbol)}")
            kinds.append(_kind(symbol, meaning, tile_size[1]))
            codes[ord(symbol)] = len(kinds)
    if unknown:
        raise _unknown_symbols(unknown, rows, first_line, indent)
    return single_layer_level([row.translate(codes) for row in rows], kinds, tile_size)


def _symbols_in(text: str) -> list[str]:
    usual = [symbol for symbol in (*_BLANKS, *SYMBOLS) if symbol in text]
    others = sorted(set(text.translate(dict.fromkeys(map(ord, usual)))))
    return [*usual, *others][:MAX_KINDS]


def _kind(symbol: str, meaning: Meaning, tile_height: int) -> CellKind:
    tile = meaning.tile(tile_height)
    if tile is not None and meaning.custom is None:
        if symbol in _SLOPES and meaning.role in SOLID_ROLES:
            tile = replace(tile, shape=_SLOPES[symbol])
        elif symbol == "^" and meaning.role == "hazard":
            tile = replace(tile, shape=_LOWER_HALF)
    return CellKind(symbol, tile, meaning.role, meaning.why)


def _unknown_symbols(unknown: list[str], rows: list[str], first_line: int, indent: int) -> LevelError:
    pattern = re.compile(f"[{re.escape(''.join(unknown))}]")
    index, found = next((index, found) for index, row in enumerate(rows) if (found := pattern.search(row)))
    symbol = found.group()
    place = f"line {first_line + index}, column {indent + found.start() + 1}"
    if symbol == "\t":
        return LevelError(f"{place}: a tab has no width in cells; use spaces or dots")
    others = [other for other in unknown if other != symbol]
    return LevelError(
        f"{place}: unknown symbol {quoted(symbol)}. Say what it is, as in roles={{{symbol!r}: 'solid'}} "
        f"or --role {quoted(symbol + '=solid')}" + (f". Also unknown: {listed(others)}" if others else "")
    )
