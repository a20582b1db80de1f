"""The things in a level whose places show where the ground is: the spawn, enemies, doors and so on."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from surefoot.formats.common.draft import DraftObject
from surefoot.formats.meaning.measuring.surfaces import Surface
from surefoot.formats.meaning.objects import NAMES_SPAWN, ObjectPlan
from surefoot.formats.meaning.plans import LayerPlan
from surefoot.formats.meaning.spawns import cell_spawn_rank
from surefoot.formats.reading.limits import in_world
from surefoot.model.cells import places_holding
from surefoot.model.constants import Point, Rect
from surefoot.model.rects import feet

# How much a thing's place counts. A pickup may float, and a prop may be anywhere.
SPAWN, STANDER, PICKUP, PROP = 8, 3, 2, 1

_WEIGHTS = dict.fromkeys(("spawn", "enemy", "goal", "flag", "door", "lock", "spring", "crate"), STANDER)
_WEIGHTS |= {"coin": PICKUP, "key": PICKUP}
_MOST = 24  # so that the cost follows the level's size, and not its square
_LARGEST = 4  # tiles; anything larger is an area, and stands on nothing
_HAIR = 1 / 64  # px


class Witness(NamedTuple):
    rect: Rect
    weight: int
    tile_height: int
    thing: DraftObject | None = None

    @property
    def shins(self) -> Point:
        """A point that is in the open if it is."""
        x, y = feet(self.rect)
        return x, y - self.tile_height / 2

    @property
    def slack(self) -> float:
        """The px of air that may be under it as it stands. A point may mark its middle or its head."""
        return self.tile_height / (2 if self.rect[3] else 1)

    def drop(self, surface: Surface, reach: float = math.inf) -> float:
        """How far it would fall to a surface: negative if it is sunk in the top, and infinite if it would miss."""
        x, y, width, height = self.rect
        across = dict.fromkeys((x + width / 2, x + width / 8, x + width * 7 / 8))
        return min(surface.drop((at, y + height - _HAIR), reach + _HAIR) for at in across) - _HAIR

    def stands_on(self, surface: Surface, slack: float | None = None) -> bool:
        slack = self.slack if slack is None else slack
        return -min(slack, self.tile_height / 2) < self.drop(surface, slack) <= slack


def witnesses(plans: list[LayerPlan], tile_size: tuple[int, int]) -> list[Witness]:
    """A sample that favours the weightiest, which come first. Only the surest spawn weighs as `SPAWN`."""
    found = [
        (rank, Witness(rect, weight, tile_size[1], thing))
        for plan in plans
        if not plan.guess.inert
        for rank, rect, weight, thing in (*_in_objects(plan, tile_size), *_in_cells(plan))
        if in_world(*rect)
    ]
    rank, surest = max(found, key=lambda pair: pair[0], default=(0, None))
    chosen = [surest._replace(weight=SPAWN)] if surest and rank > NAMES_SPAWN else []
    others = [one for _, one in found if not chosen or one is not surest]
    for weight in (STANDER, PICKUP, PROP):
        alike = [one for one in others if one.weight == weight]
        if (space := _MOST - len(chosen)) > 0:
            chosen += alike[:: len(alike) // space + 1]
    return chosen


def spawn_among(found: list[Witness]) -> Witness | None:
    return found[0] if found and found[0].weight == SPAWN else None


def _in_objects(plan: LayerPlan, tile_size: tuple[int, int]) -> Iterator[tuple[int, Rect, int, DraftObject]]:
    for one in plan.objects:
        rect, role = one.thing.rect, one.meaning.role
        is_small = rect[2] <= _LARGEST * tile_size[0] and rect[3] <= _LARGEST * tile_size[1]
        if role == "spawn":
            yield one.spawn_rank, rect, STANDER, one.thing
        elif is_small and (role in _WEIGHTS or _is_prop(one)):
            yield 0, rect, _WEIGHTS.get(role, PROP), one.thing


def _is_prop(one: ObjectPlan) -> bool:
    thing = one.thing
    is_named = thing.form in ("point", "box") and bool(thing.name or thing.type)
    return one.meaning.role == "empty" and (thing.form == "picture" or is_named)


def _in_cells(plan: LayerPlan) -> Iterator[tuple[int, Rect, int, None]]:
    layer = plan.guess.layer
    (width, height), (left, top) = layer.cell_size, layer.offset
    for role in dict.fromkeys(meaning.role for meaning in plan.cells if meaning.role in _WEIGHTS):
        codes = "".join(chr(code) for code, meaning in enumerate(plan.cells, 1) if meaning.role == role)
        rank = cell_spawn_rank(plan) if role == "spawn" else 0
        for column, row, _ in islice(places_holding(layer.runs, codes), _MOST):
            yield rank, (left + column * width, top + row * height, width, height), _WEIGHTS[role], None
