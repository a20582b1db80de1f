"""Keeps a view's cells up with those of its world."""

from itertools import product

from surefoot.api.world import World
from surefoot.core.editing.terrain import Changes, cells_at
from surefoot.model.constants import Rect
from surefoot.view.level.context import Kit
from surefoot.view.level.grid import Site
from surefoot.view.level.layer_view import LayerView
from surefoot.view.level.look import Look
from surefoot.view.level.looks import Looks
from surefoot.view.level.runs import Place

BLOCK = 8  # cells each way


class ChangedCells:
    """A change waits until it is near the view, so a restore of a whole level costs little at once."""

    def __init__(self, world: World, changes: Changes, kit: Kit, layers: list[LayerView]) -> None:
        self._world, self._changes, self._kit = world, changes, kit
        self._layers = {view.layer: view for view in layers}
        self._margin = kit.grid.reach + max([kit.painter.margin, *(view.overhang for view in layers)])
        self._waiting: dict[Place, set[Place]] = {}  # by block
        self.added = Looks()  # the tiles from `set_tile`, by place and index

    def catch_up(self, views: list[Rect]) -> None:
        waiting = self._waiting
        if not (waiting or self._changes.places):
            return
        for place in self._changes.places:
            block = place[0] // BLOCK, place[1] // BLOCK
            if block in waiting:
                waiting[block].add(place)
            else:
                waiting[block] = {place}
        self._changes.places.clear()
        sites: set[Site] = set()
        for view in views:
            for block in self._waiting_near(view):
                for place in waiting.pop(block):
                    sites.update(self._kit.grid.update(place, cells_at(self._world._terrain, *place)))
        for layer, place in sites:
            if layer is None:
                self._redo_added(place)
            else:
                self._layers[layer].redo(place)

    def _waiting_near(self, view: Rect) -> list[Place]:
        (x, y, width, height), margin = view, self._margin
        across, down = (BLOCK * side for side in self._world.tile_size)
        columns = range(int((x - margin) // across), int((x + width + margin) // across) + 1)
        rows = range(int((y - margin) // down), int((y + height + margin) // down) + 1)
        if (columns.stop - columns.start) * (rows.stop - rows.start) > len(self._waiting):
            return [block for block in self._waiting if block[0] in columns and block[1] in rows]
        return list(filter(self._waiting.__contains__, product(columns, rows)))

    def _redo_added(self, place: Place) -> None:
        grid, (width, height), index = self._kit.grid, self._world.tile_size, 0
        while (place, index) in self.added.looks:
            self.added.discard((place, index))
            index += 1
        for index, (piece, _) in enumerate(grid.added.get(place, ())):
            piece = piece._replace(joined=grid.joined(piece, place, None))
            look = Look(self._kit, flat=(piece, (place[0] * width, place[1] * height)))
            order = -place[1], place[0], index  # upwards, for grass that hangs
            self.added.add((place, index), look, order)
            self.added.stand((place, index))
