"""Makes one layer of the like layers of many rooms, so that a world costs what one large level does."""

from collections.abc import Hashable
from dataclasses import replace
from itertools import groupby

from surefoot.formats.reading.limits import Budget
from surefoot.model.box_index import BoxIndex
from surefoot.model.cells import CellKind, Cells, Run
from surefoot.model.level import Layer


class _Group:
    """Layers that will be one. No two of them have cells in the same part of the world."""

    def __init__(self) -> None:
        self.layers: list[Layer] = []
        self._taken: BoxIndex[None] = BoxIndex()

    def take(self, layer: Layer) -> bool:
        if layer.cells._runs:
            bounds = layer.cells._span
            if self._taken.within(bounds):
                return False
            self._taken.add(bounds, None)
        self.layers.append(layer)
        return True


class _Slot:
    """One name's place in the order from back to front."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.groups: dict[Hashable, list[_Group]] = {}

    def add(self, layer: Layer) -> None:
        look = replace(layer._art, sprites=(), object_order=())
        key = layer._kind, look, repr(layer.properties), layer.cells._cell_size, layer.cells._offset
        groups = self.groups.setdefault(key, [])
        if not (groups and groups[-1].take(layer)):
            groups.append(_Group())
            groups[-1].take(layer)


def merged_layers(rooms: list[list[Layer]]) -> tuple[Layer, ...]:
    """Each room's layers keep their order."""
    slots: list[_Slot] = []
    names: list[str] = []
    budget = Budget()
    for layers in rooms:
        place = 0
        for layer in layers:
            try:
                place = names.index(layer.name, place)
            except ValueError:
                budget.layers(1)
                slots.insert(place, _Slot(layer.name))
                names.insert(place, layer.name)
            slots[place].add(layer)
            place += 1
    return tuple(layer for slot in slots for layer in _layers_of(slot))


def _layers_of(slot: _Slot) -> list[Layer]:
    """One that is blank is kept only if it is so in every room."""
    layers = [_merged(group.layers) for groups in slot.groups.values() for group in groups]
    return [it for it in layers if it.cells._runs or it.objects or it._art.sprites] or layers[:1]


def _merged(layers: list[Layer]) -> Layer:
    order: list[int] = []
    count = 0
    for layer in layers:
        order += [count + index for index in layer._art.object_order or range(len(layer.objects))]
        count += len(layer.objects)
    model = next((layer for layer in layers if layer.role != "empty"), layers[0])
    sprites = tuple(sprite for layer in layers for sprite in layer._art.sprites)
    return replace(
        model,
        cells=_merged_cells([layer.cells for layer in layers]),
        objects=tuple(thing for layer in layers for thing in layer.objects),
        _art=replace(model._art, sprites=sprites, object_order=tuple(order)),
    )


def _merged_cells(parts: list[Cells]) -> Cells:
    if len(parts) == 1 or not parts[0]._runs:
        return parts[0]
    codes: dict[CellKind | None, int] = {None: 0}
    runs: list[Run] = []
    for cells in parts:
        table = [codes.setdefault(kind, len(codes)) for kind in cells._palette]
        runs += [Run(row, column, own.translate(table)) for row, column, own in cells._runs]
    return Cells(_joined_up(sorted(runs)), tuple(codes), parts[0]._cell_size, parts[0]._offset)


def _joined_up(runs: list[Run]) -> tuple[Run, ...]:
    """Runs that go on from one room into the next become one."""
    joined = []
    for row, in_row in groupby(runs, key=lambda run: run.row):
        stretches: list[tuple[int, list[str]]] = []
        end = None
        for _, column, codes in in_row:
            if column != end:
                stretches.append((column, []))
            stretches[-1][1].append(codes)
            end = column + len(codes)
        joined += [Run(row, column, "".join(parts)) for column, parts in stretches]
    return tuple(joined)
