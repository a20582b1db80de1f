"""Turns drafts into `Level`s."""

from dataclasses import replace

from surefoot.formats.common.draft import Draft, DraftLayer
from surefoot.formats.common.markers import marker_objects
from surefoot.formats.common.overrides import Overrides
from surefoot.formats.common.solidity import nothing_solid
from surefoot.formats.meaning.cells import cell_kind
from surefoot.formats.meaning.clues import names_in
from surefoot.formats.meaning.company import Company, settle_company
from surefoot.formats.meaning.extent import grown
from surefoot.formats.meaning.ground import plan_rooms
from surefoot.formats.meaning.ladders import joined_ladders
from surefoot.formats.meaning.level_objects import level_object
from surefoot.formats.meaning.notes import content_notes, guess_notes
from surefoot.formats.meaning.paths import settle_paths
from surefoot.formats.meaning.plans import LayerPlan, RoomPlan
from surefoot.formats.meaning.spawns import chosen_spawn, settle_spawns
from surefoot.formats.meaning.suggestions import suggestions
from surefoot.formats.reading.files import Reading
from surefoot.formats.reading.limits import Budget, check_in_world
from surefoot.formats.reading.names import quoted
from surefoot.formats.reading.nodes import at
from surefoot.model.cells import Cells
from surefoot.model.level import Layer, Level, LevelObject
from surefoot.model.roles import SOLID_ROLES


def build_levels(drafts: list[Draft], overrides: Overrides, reading: Reading) -> list[Level]:
    """The rooms of one world, or one level alone. Each is in its own coordinates, and its links are yet to be made.

    The ground, keys, doors and goals are settled among them all.
    """
    if overrides:
        labels = [labels for draft in drafts for labels in draft.all_labels()]
        overrides.learn_names(name for one in labels for name in names_in(one))
        overrides.learn_numbers(one.number for one in labels if one.number is not None)
    for draft in drafts:
        with at(draft.place):
            (column, row), (width, height) = draft.first_cell, draft.tile_size
            check_in_world(
                column * width, row * height, (column + draft.columns) * width, (row + draft.rows) * height
            )
    rooms = plan_rooms(drafts, overrides, reading.budget)
    for room in rooms:
        settle_paths([one for plan in room.layers for one in plan.objects], room.routes)
    company = Company(rooms)
    alarms = overrides.unmatched_notes()
    levels = []
    for room in rooms:
        with at(room.draft.place):
            levels.append(_level(room, company, alarms, reading))
    return levels


def _level(room: RoomPlan, company: Company, alarms: list[str], reading: Reading) -> Level:
    draft, plans = room.draft, room.layers
    notes = [*guess_notes(room), *settle_company(room, company)]
    settle_spawns(plans)
    layers = []
    for plan in plans:
        with at(f"layer {quoted(plan.guess.layer.name)}"):
            layers.append(_layer(plan, room, reading.budget))
        notes += content_notes(plan, room, reading.uses_images)
    spawn, spawn_notes = chosen_spawn(plans, layers)
    notes += spawn_notes
    level = Level(
        draft.columns, draft.rows, draft.tile_size, tuple(layers), spawn, draft.properties,
        _first_cell=draft.first_cell, _background=draft.background, _suggestions=suggestions(plans, room.routes),
        _bounds=draft.bounds, _doubts=tuple(note.text for note in notes if note.doubtful),
    )  # fmt: skip
    if draft.infinite:
        level = grown(level)
    return replace(
        level, notes=(*filter(None, [nothing_solid(level)]), *alarms, *(note.text for note in notes))
    )


def _layer(plan: LayerPlan, room: RoomPlan, budget: Budget) -> Layer:
    draft, tile_size = plan.guess.layer, room.draft.tile_size
    cells = Cells()
    if draft.form not in ("objects", "image"):
        pairs = zip(draft.kinds, plan.cells, strict=True)
        palette = (
            None,
            *(cell_kind(kind, meaning, draft.cell_size, tile_size[1]) for kind, meaning in pairs),
        )
        cells = Cells(draft.runs, palette, draft.cell_size, draft.offset)
        _check_cells_in_world(draft, cells)
    objects = joined_ladders([level_object(one, room) for one in plan.objects])
    objects = objects or marker_objects(cells, budget)
    role, why = _layer_role(plan, objects)
    kind = draft.form if draft.form in ("objects", "image") else "cells"
    return Layer(draft.name, role, draft.labels.properties, cells, objects, kind, draft.art, why)


def _layer_role(plan: LayerPlan, objects: tuple[LevelObject, ...]) -> tuple[str, str]:
    """The role to report and why, in the light of what its tiles and objects became."""
    meaning = plan.meaning
    if meaning.role == "empty" and any(cell.role == "solid" for cell in plan.cells):
        return "solid", "its solid tiles are marked one by one"
    if plan.guess.solid_families and not meaning.given and any(thing.role == "solid" for thing in objects):
        return "solid", meaning.why
    if meaning.role in SOLID_ROLES and plan.objects and not meaning.given:
        roles = {thing.role for thing in objects}
        if meaning.role not in roles and "platform" in roles:
            return "platform", "its platforms move"
        if roles == {"empty"}:
            return "empty", "nothing in it can be solid"
    return meaning.role, meaning.why


def _check_cells_in_world(draft: DraftLayer, cells: Cells) -> None:
    """Refuses a layer whose cells, or the shapes that overhang them, pass the end of the world."""
    if not draft.runs:
        return
    kinds = [kind for kind in cells._palette if kind is not None]
    points = [(0.0, 0.0), draft.cell_size]
    points += [point for kind in kinds for outline in kind.outlines for point in outline.points]
    column, row, columns, rows = cells._span
    for axis, (first, last) in enumerate(((column, column + columns - 1), (row, row + rows - 1))):
        size, offset, within = draft.cell_size[axis], draft.offset[axis], [point[axis] for point in points]
        check_in_world(offset + first * size + min(within), offset + last * size + max(within))
