"""How much of a layer's cells something accounts for."""

import math
from collections.abc import Iterable

from surefoot.formats.common.draft import Draft, DraftLayer, DraftObject

MAX_LAYERS_COMPARED = 8  # of each sort, where every pair is compared
_MAX_ROWS_COMPARED = 1 << 16  # looked at for one pair of layers; past this the answer is no


def cell_count(layer: DraftLayer, codes: list[int] | None = None) -> int:
    """How many cells are filled, or hold one of these codes."""
    if codes is None:
        return sum(run.filled_count for run in layer.runs)
    table = dict.fromkeys(codes)
    return sum(len(run.codes) - len(run.codes.translate(table)) for run in layer.runs)


def fills_level(layer: DraftLayer, draft: Draft) -> bool:
    """Whether it has no empty cell. In a level of one row, that is only a floor."""
    if not layer.kinds or draft.rows < 2:
        return False
    (width, height), (across, down) = draft.tile_size, layer.cell_size
    _, _, level_width, level_height = draft.bounds or (0, 0, draft.columns * width, draft.rows * height)
    cells = math.ceil(level_width / across) * math.ceil(level_height / down)
    return sum(len(run.codes) for run in layer.runs) >= cells and cell_count(layer) >= cells


def is_sparse(layer: DraftLayer) -> bool:
    """Whether it leaves room to play in, as a backdrop does not."""
    cells = sum(len(run.codes) for run in layer.runs)
    return cell_count(layer) < cells or len({(run.column, len(run.codes)) for run in layer.runs}) > 1


def wide_enough_for_ground(things: list[DraftObject], tiles: DraftLayer) -> bool:
    """Whether the objects, laid end to end, are a fair part as wide as the layer's fullest row."""
    widest = max((run.filled_count for run in tiles.runs), default=0)
    return 4 * sum(thing.rect[2] for thing in things) >= widest * tiles.cell_size[0]


def is_drawn_over(shapes: Iterable[DraftObject], tiles: DraftLayer) -> bool:
    """Whether objects are drawn over most of a layer's cells."""
    (width, height), (left, top) = tiles.cell_size, tiles.offset
    spans: dict[int, list[tuple[int, int]]] = {}
    rows_seen = 0
    for x, y, across, down in (thing.rect for thing in shapes if thing.form != "picture"):
        rows = range(math.floor((y - top) / height + 0.5), math.floor((y + down - top) / height + 0.5))
        rows_seen += max(0, rows.stop - rows.start)
        if rows_seen > _MAX_ROWS_COMPARED:
            return False
        for row in rows:
            spans.setdefault(row, []).append((round((x - left) / width), round((x + across - left) / width)))
    covered = 0
    for run in tiles.runs:
        done = 0  # so that shapes which overlap count a cell once
        for start, end in sorted(spans.get(run.row, ())):
            start, done = max(start - run.column, done), max(end - run.column, done)
            part = run.codes[start:done]
            covered += len(part) - part.count("\0")
    return 2 * covered > cell_count(tiles)
