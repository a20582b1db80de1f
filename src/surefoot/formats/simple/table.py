"""Levels saved as rows of numbers, with commas, semicolons, tabs or spaces between them."""

import operator
import re
from collections.abc import Collection, Iterator
from itertools import dropwhile
from typing import NamedTuple

from surefoot.formats.common.overrides import Overrides
from surefoot.formats.reading.gids import ID_BITS, is_gid
from surefoot.formats.reading.limits import MAX_KINDS
from surefoot.formats.reading.names import quoted
from surefoot.formats.reading.nodes import as_number
from surefoot.formats.reading.packing import Packer
from surefoot.formats.simple.grid import empty_values, number_kind
from surefoot.formats.simple.single_layer import check_size, single_layer_level
from surefoot.formats.simple.text import SYMBOLS, remove_indent, split_lines, symbol_level
from surefoot.model.errors import LevelError
from surefoot.model.level import Level

_SEPARATORS = ";,\t|"
_TWO_NUMBERS = re.compile(r"""[\s,;|"]*+-?\d++(\.0*+)?[\s,;|"]++(-?\d|$)""")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*')
_SAMPLE = 1 << 16  # characters
_BATCH = 1 << 16  # likewise


def looks_like_table(text: str) -> bool:
    """Whether a file of no telling extension holds numbers, not symbols."""
    lines = [line.strip() for line in text[:_SAMPLE].splitlines() if line.strip().strip(' \t,;"')]
    if lines and re.fullmatch(r'[\s"]*+[,;][\s,;"]*+-?\d++"?', lines[0]):  # blank cells, then one number
        return True
    if not lines or not (_TWO_NUMBERS.match(lines[0]) or _EXCEL_HINT.fullmatch(lines[0])):
        return False
    if any(separator in lines[0] for separator in _SEPARATORS):
        return True
    # Digits can also be symbols, with spaces for the empty cells: "1   1" over "11111".
    rows = [line.split() for line in lines]
    unbroken = any(len(row) == 1 and len(row[0]) > 2 for row in rows) or any(
        len(max(row, key=len)) > 4 for row in rows
    )
    return len(set(map(len, rows))) == 1 or not unbroken


class Table(NamedTuple):
    rows: list[str]  # of codes
    numbers: list[int | None]  # by code; None is a blank

    def recoded(self, empty: list[int]) -> tuple[list[str], list[int]]:
        """Its rows with 0 for what is empty, and the numbers that the codes from 1 up then stand for."""
        values = [it for it in dict.fromkeys(self.numbers) if it is not None and it not in empty]
        codes = {value: index + 1 for index, value in enumerate(values)}
        table = [0 if number is None else codes.get(number, 0) for number in self.numbers]
        return [row.translate(table) for row in self.rows], values


class Symbols(NamedTuple):
    """A text level that was typed in a spreadsheet."""

    rows: list[str]
    first_line: int


def read_table(text: str, tile_size: tuple[int, int], overrides: Overrides) -> Level:
    table = parse_table(text, overrides)
    if isinstance(table, Symbols):
        return symbol_level(table.rows, tile_size, overrides, table.first_line)
    check_size(max(map(len, table.rows)), len(table.rows), tile_size)
    rows, values = table.recoded(empty_numbers(table.numbers, overrides))
    kinds = [number_kind(value, overrides, tile_size[1]) for value in values]
    return single_layer_level(rows, kinds, tile_size, [emptiness_note(table.numbers, overrides)])


def empty_numbers(numbers: list[int | None], overrides: Overrides) -> list[int]:
    return empty_values((-1, 0) if overrides.exactly(0) or -1 not in numbers else (-1,), overrides)


def parse_table(text: str, overrides: Overrides) -> Table | Symbols:
    lines, separator = _data_lines(text)
    packer = Packer(empty=())
    rows = list(_packed_rows(lines.values(), separator, packer))
    fields = ["", *(_unquoted(field) for field in packer.values)]  # by code
    numbers = [_unflipped(_whole(field), overrides) for field in fields]
    bad = [code for code, field in enumerate(fields) if field and numbers[code] is None]
    if (
        bad
        and all(len(field) <= 1 for field in fields)
        and _are_symbols([fields[code] for code in bad], overrides)
    ):
        symbols = [field or " " for field in fields]
        return Symbols([row.translate(symbols).rstrip() for row in rows], min(lines))
    if bad:  # codes are given in reading order, so this is the first fault in the file
        line, row = next(pair for pair in zip(lines, rows, strict=True) if chr(bad[0]) in pair[1])
        raise LevelError(
            f"line {line}, column {row.index(chr(bad[0])) + 1}: {quoted(fields[bad[0]])} is not a whole "
            "number. The file must hold only the level's cells, with no title or header"
        )

    blank = "".join(chr(code) for code, field in enumerate(fields) if not field)
    rows = _trimmed([row.rstrip(blank) for row in rows], blank)
    if not rows:
        raise LevelError("the level is empty; it needs at least one row, such as 0,1,1")
    return Table(rows, numbers)


def _data_lines(text: str) -> tuple[dict[int, str], str | None]:
    """The lines that are not blank, by line number, and their separator; None is any white space."""
    lines, first = split_lines(text)
    hint = _EXCEL_HINT.fullmatch(lines[0]) if lines else None
    if hint:
        lines, first = lines[1:], first + 1
    remove_indent(lines)
    separator = hint.group(1) if hint else _separator(lines)
    numbered = {
        first + index: line for index, line in enumerate(lines) if line.strip() or (separator or "\n") in line
    }
    return numbered, separator


def _packed_rows(lines: Collection[str], separator: str | None, packer: Packer) -> Iterator[str]:
    """A long line is split a batch at a time, to stop as soon as it has too many fields."""
    gap, widest = re.compile(re.escape(separator) if separator else r"\s"), 0
    for line in lines:
        codes, start = "", 0
        while start <= len(line):
            found = gap.search(line, start + _BATCH)
            end = found.start() if found else len(line)
            codes += packer.pack_any(line[start:end].split(separator))
            start = end + 1
            if len(codes) > widest:
                widest = len(codes)
                check_size(widest - 1, len(lines), (1, 1))  # the last field may be blank
        yield codes


def _separator(lines: list[str]) -> str | None:
    sample = "\n".join(line.strip()[:_SAMPLE] for line in lines[:64])
    separator = next((mark for mark in _SEPARATORS if mark in sample), None)
    return None if separator == "\t" and re.search(r"\d +-?\d", sample) else separator


def _unquoted(field: str) -> str:
    field = field.strip()
    return field[1:-1].strip() if len(field) > 1 and field[0] == field[-1] == '"' else field


def _whole(field: str) -> int | None:
    """Spreadsheets and `numpy.savetxt` write 1 as 1.0, 1,0 or 1.0e+00."""
    field = re.sub(",0{1,2}$", "", field.replace("\N{MINUS SIGN}", "-"))
    number = None if "_" in field else as_number(field)
    return int(number) if number is not None and number.is_integer() else None


def _unflipped(number: int | None, overrides: Overrides) -> int | None:
    """Tiled's CSV export keeps flip bits. A flipped spike is still a spike, unless `roles` names it apart."""
    if number is None or not is_gid(number) or overrides.exactly(number):
        return number
    return number & ID_BITS if number & ID_BITS < MAX_KINDS else number


def _are_symbols(fields: list[str], overrides: Overrides) -> bool:
    return any(field in SYMBOLS or overrides.exactly(field) for field in fields)


def _trimmed(rows: list[str], blank: str) -> list[str]:
    """Blank rows at the top are sky in a sheet that leaves empty cells blank, and padding in others."""
    while rows and not rows[-1]:
        rows.pop()
    if any(code in row for row in rows for code in blank):
        return rows
    return list(dropwhile(operator.not_, rows))


def emptiness_note(numbers: list[int | None], overrides: Overrides) -> str:
    if overrides.exactly(0) or overrides.exactly(-1):
        return "roles says which numbers are empty"
    if -1 not in numbers:
        return "the file has no -1, so 0 is read as empty"
    return "the file has -1, so -1 is read as empty and 0 as a tile; --role 0=empty says otherwise"
