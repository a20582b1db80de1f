"""CSV files as the layers of one level, as Tiled and LDtk export them."""

import os
import re

from surefoot.formats.common.draft import Draft, DraftKind, DraftLayer, Labels
from surefoot.formats.common.overrides import Overrides
from surefoot.formats.reading.files import Reading
from surefoot.formats.reading.names import plain
from surefoot.formats.reading.nodes import at
from surefoot.formats.simple.table import Table, emptiness_note, empty_numbers, looks_like_table, parse_table
from surefoot.model.art import LayerArt
from surefoot.model.cells import Run
from surefoot.model.errors import LevelError


def read_layers(
    paths: list[str], tile_size: tuple[int, int], overrides: Overrides, reading: Reading
) -> Draft:
    """Their roles are then guessed from their names, as a Tiled map's are."""
    reading.budget.layers(len(paths))
    tables = [_table(path, overrides, reading) for path in paths]
    numbers = [number for table in tables for number in table.numbers]
    reading.note(emptiness_note(numbers, overrides))
    empty = empty_numbers(numbers, overrides)
    names = [os.path.splitext(os.path.basename(path))[0] for path in paths]
    start = os.path.commonprefix(names)  # noqa: RUF071 (these are names, and not paths)
    shared = len(re.sub(r"[^\W_]*$", "", start))
    layers = []
    for name, table in zip(names, tables, strict=True):
        rows, values = table.recoded(empty)
        reading.budget.kinds(len(values))
        # Tiled exports the layer "coins" of the map "cave" as cave_coins.csv.
        labels = Labels(tuple(("name", it) for it in dict.fromkeys((name[shared:] or name, name))))
        layer = DraftLayer(name, "tiles", labels, LayerArt(), cell_size=tile_size)
        layer.runs = tuple(Run(row, 0, codes) for row, codes in enumerate(rows))
        layer.kinds = tuple(DraftKind(value, Labels(number=value)) for value in values)
        layers.append(layer)
    columns = max(len(row) for table in tables for row in table.rows)
    return Draft(columns, max(len(table.rows) for table in tables), tile_size, layers, {}, None)


def _table(path: str, overrides: Overrides, reading: Reading) -> Table:
    with at(plain(path)):
        text = reading.text(path)
        is_table = path.lower().endswith((".csv", ".tsv")) or looks_like_table(text)
        table = parse_table(text, overrides) if is_table else None
        if not isinstance(table, Table):
            raise LevelError("only CSV files of numbers can be layers; load any other file by itself")
        reading.budget.cells(max(map(len, table.rows)), len(table.rows))
    return table
