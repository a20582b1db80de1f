"""The level that text, CSV and grids all make: one layer of cells, with its markers."""

from collections.abc import Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import replace

from surefoot.formats.common.markers import marker_objects
from surefoot.formats.common.solidity import nothing_solid
from surefoot.formats.reading.limits import Budget, check_in_world
from surefoot.model.cells import CellKind, Cells, Run
from surefoot.model.level import Layer, Level


def check_in_order(values: object, name: str, example: str) -> None:
    """Refuses what would yield its keys rather than its contents, or yield them in no fixed order."""
    if isinstance(values, Mapping):
        raise TypeError(
            f"{name} cannot be a mapping; list every cell in order, the empty ones too, as in {example}, "
            "or give {(column, row): value} to sf.from_cells"
        )
    if isinstance(values, AbstractSet):
        raise TypeError(f"{name} cannot be a set, which has no order or repeats; use a list, as in {example}")
    if hasattr(values, "columns") and hasattr(values, "to_numpy"):
        raise TypeError(f"{name} cannot be a data frame; give its rows in a list, as in {example}")


def check_size(columns: int, rows: int, tile_size: tuple[int, int]) -> None:
    Budget().cells(columns, rows)
    check_in_world(columns * tile_size[0], rows * tile_size[1])


def single_layer_level(
    rows: Sequence[str], kinds: Sequence[CellKind], tile_size: tuple[int, int], notes: Sequence[str] = ()
) -> Level:
    """`rows` are codes, where 1 stands for the first of `kinds`. Short rows end in empty cells."""
    columns = max(map(len, rows))
    runs = tuple(Run(index, 0, codes.ljust(columns, "\0")) for index, codes in enumerate(rows))
    return level_of_cells(Cells(runs, (None, *kinds), tile_size), (0, 0, columns, len(rows)), notes)


def level_of_cells(cells: Cells, bounds: tuple[int, int, int, int], notes: Sequence[str] = ()) -> Level:
    """`bounds` are in columns and rows."""
    objects = marker_objects(cells, Budget())
    spawns = [thing.feet for thing in objects if thing.role == "spawn"]
    notes = list(notes)
    if len(spawns) > 1:
        notes.append(f"{len(spawns)} cells mark a spawn; the first is used")
    layer = Layer("tiles", "solid", {}, cells, objects, _why="it is the only layer")
    spawn = spawns[0] if spawns else None
    level = Level(*bounds[2:], cells._cell_size, (layer,), spawn, _first_cell=bounds[:2], _one_grid=True)
    if alarm := nothing_solid(level):
        return replace(level, layers=(replace(layer, role="empty"),), notes=(alarm, *notes))
    return replace(level, notes=tuple(notes))
