"""The rooms of a world are guessed together."""

from surefoot.formats.common.draft import Draft, DraftKind, DraftLayer, DraftObject, Labels
from surefoot.formats.common.overrides import Overrides
from surefoot.formats.meaning.build import build_levels
from surefoot.formats.reading.files import Reading
from surefoot.model.art import LayerArt
from surefoot.model.cells import Outline, Run
from surefoot.model.rects import corners

NOTHING = ["......"] * 4
FILLED = ["######"] * 4
FLOOR = ["......", "......", "......", "######"]
LEDGE = ["......", "..###.", "......", "......"]
BACK_WALL = ["####..", "####..", "####..", "......"]


def room(layers, *names, **properties):
    """Its objects stand side by side on row 3, from column 1."""
    drafts = []
    for name, rows in layers.items():
        runs = tuple(Run(row, 0, text.replace(".", "\0").replace("#", "\1")) for row, text in enumerate(rows))
        kinds = (DraftKind(1, Labels(number=1)),) if rows != NOTHING else ()
        drafts.append(
            DraftLayer(name, "tiles", Labels((("name", name),)), LayerArt(), (), runs, kinds, (16, 16))
        )
    things = []
    for column, name in enumerate(names, 1):
        rect, labels = (16.0 * column, 32.0, 16.0, 16.0), Labels((("name", name),), properties)
        things.append(DraftObject(name, "", labels, "box", rect, corners(rect), (Outline(corners(rect)),)))
    drafts.append(DraftLayer("things", "objects", Labels(), LayerArt(), objects=tuple(things)))
    return Draft(6, 4, (16, 16), drafts, {}, None)


def world(*rooms, roles=None):
    return build_levels(list(rooms), Overrides(roles), Reading())


def roles_of(level):
    return [layer.role for layer in level.layers[:-1]]


def test_rooms_with_no_spawn_follow_the_one_that_has_it():
    levels = world(
        room({"a": LEDGE, "b": NOTHING}),
        room({"a": BACK_WALL, "b": FLOOR}, "player"),
        room({"a": FLOOR, "b": LEDGE}),
        room({"a": FILLED, "b": FILLED}),
    )
    assert [roles_of(level) for level in levels] == [["empty", "solid"]] * 4


def test_a_room_of_rock_is_no_backdrop():
    levels = world(
        room({"terrain": FILLED, "platforms": LEDGE}), room({"terrain": FLOOR, "platforms": LEDGE})
    )
    assert [roles_of(level) for level in levels] == [["solid", "one_way"]] * 2


def test_a_room_of_air_leaves_its_art_and_its_ledges_as_they_are_elsewhere():
    usual = {"collision": FLOOR, "walls": BACK_WALL, "platforms": LEDGE}
    levels = world(room(usual | {"collision": NOTHING}), room(usual))
    assert [roles_of(level) for level in levels] == [["solid", "empty", "one_way"]] * 2


def test_a_back_wall_is_one_in_every_room():
    layers = {"walls": BACK_WALL, "floor": FLOOR}
    assert roles_of(world(room(layers), room(layers, "player"))[0]) == ["empty", "solid"]


def test_maps_that_are_built_differently_keep_their_own_ground():
    traced, plain = {"collision": FLOOR, "ground": FLOOR}, {"ground": FLOOR}
    assert roles_of(world(room(traced, "player"), room(plain))[1]) == ["solid"]
    assert roles_of(world(room(plain, "player"), room(traced))[1]) == ["solid", "empty"]


def test_ground_that_roles_names_in_one_room_ends_the_search_in_all():
    levels = world(room({"a": FLOOR, "b": LEDGE}), room({"c": FLOOR}), roles={"c": "solid"})
    assert roles_of(levels[0]) == ["empty", "empty"]


def test_a_way_out_is_no_goal_where_a_room_has_one():
    def first_room(*others):
        levels = world(room({"ground": FLOOR}, "warp", "door", to="cave"), *others)
        return [thing.role for thing in levels[0].objects]

    assert first_room(room({"ground": FLOOR}, "goal")) == ["empty", "empty"]
    assert first_room(room({"ground": FLOOR}, "flag")) == ["empty", "empty"]
    assert first_room(room({"ground": FLOOR}, "key")) == ["goal", "door"]
    (alone,) = world(room({"ground": FLOOR}, "warp", "goal", to="cave"))
    assert [thing.role for thing in alone.objects] == ["goal", "goal"]
