"""State is declared once. These fail if a field is added to a record or a stock mover, and then forgotten."""

import copy

import pytest
from support.busy_scene import make_world, play_tick

import surefoot as sf
from surefoot.core.rollback.mover_state import Layout
from surefoot.core.state.box import Box, Scratch, State
from surefoot.core.state.digest import Digest
from surefoot.core.state.likeness import has_met_alike, is_placed_alike, is_set_alike
from surefoot.core.state.space import SpaceState
from surefoot.model.attributes import read_attributes

# They follow from other fields, or only say how it is drawn or which code can be skipped.
UNHASHED = {
    "one_way",
    "piece",
    "slope_sine",
    "slope_cosine",
    "last_x",
    "last_y",
    "offset_x",
    "offset_y",
    "has_slopes",
    *("mask", "root", "whole", "blocks", "moves_others"),
}
FIELDS = [(record, name) for record in (State, SpaceState) for name in read_attributes(record())]


def another(value, name):
    if isinstance(value, bool):
        return not value
    if isinstance(value, (int, float)):
        return value + 1
    if isinstance(value, (str, list, tuple)):
        return "other" if isinstance(value, str) else type(value)([Box(1)] if name == "met" else [1])
    body = sf.World().add(0, 0, 1, 1)
    return {"piece": body._box.piece, "mover": sf.Mover(body), "grip": body._box.source}.get(name, body._box)


def copied(record):
    twin, digest = type(record)(), Digest(True)
    twin.copy_state(record, digest)
    return twin, (digest.low, digest.high, digest.others)


@pytest.mark.parametrize(("record", "name"), FIELDS)
def test_every_field_is_saved_restored_hashed_and_pickled(record, name):
    changed = record()
    value = another(getattr(changed, name), name)
    setattr(changed, name, value)
    twin, hashed = copied(changed)
    assert getattr(twin, name) == value
    assert (hashed == copied(record())[1]) == (name in UNHASHED)
    assert getattr(copy.copy(changed), name) == value


@pytest.mark.parametrize("name", read_attributes(State()))
def test_snapshots_share_no_record_that_differs_in_any_field(name):
    changed = State()
    setattr(changed, name, another(getattr(changed, name), name))
    is_alike = all(test(changed, State()) for test in (is_set_alike, is_placed_alike, has_met_alike))
    assert is_alike == (name in {"x", "y", "vx", "vy", "last_x", "last_y", "slope_sine", "slope_cosine"})


@pytest.mark.parametrize("name", Layout(sf.Patrol).declared)
def test_snapshots_share_no_patrol_that_differs_in_any_field(name):
    world = sf.World()
    patrol, other = sf.Patrol(world.add(0, 0, 8, 8)), world.add(20, 0, 8, 8)
    fields = Layout(sf.Patrol).read_declared(patrol)
    assert patrol._has_fields(fields)
    setattr(patrol, name, other if name == "_body" else another(getattr(patrol, name), name))
    assert not patrol._has_fields(fields)


def test_a_platformer_takes_its_fields_in_the_order_declared():
    world, layout = sf.World(), Layout(sf.Platformer)
    hero = sf.Platformer(world.add(0, 0, 8, 8))
    usual = layout.read_declared(hero)
    special = {"_body": world.add(20, 0, 8, 8), "_near_wall": (1, None, 2.0, 3.0), "_held_grip": (1.0, 2.0)}
    special |= {"_jumped_wall": special["_near_wall"], "_held_place": (1.0, 2.0), "_attached_abilities": (1,)}
    for place, name in enumerate(layout.declared):
        value = special.get(name) or (5.0 if usual[place] is None else another(usual[place], name))
        fields = (*usual[:place], value, *usual[place + 1 :])
        assert hero._put_fields(fields) and layout.read_declared(hero) == fields


def test_a_box_adds_no_state_to_its_four_parts():
    added = set(read_attributes(Box(1))) - set(read_attributes(Scratch()))
    assert added == {
        "alive",
        "is_vacated",
        "number",
        "source",
        "filed",
        "obstacle",
        "left",
        "top",
        "right",
        "bottom",
    }


def test_stock_movers_declare_all_their_fields():
    world = make_world()
    movers = set()
    for _ in range(120):
        play_tick(world)
        movers |= {body.mover for body in world.bodies if type(body.mover).__name__ in sf.__all__}
    stock = {it for it in vars(sf).values() if isinstance(it, type) and issubclass(it, sf.Mover)}
    assert {type(mover) for mover in movers} == stock - {sf.Mover, sf.Chaser}  # which has a test of its own
    for mover in movers:
        assert {*read_attributes(mover), "_manual"} == set(Layout(type(mover)).declared)


def test_the_checksum_holds_no_names_of_classes_or_fields():
    def checksum(class_name, field):
        world = sf.World()
        setattr(type(class_name, (sf.Mover,), {})(world.add(0, 0, 8, 8)), field, 3)
        return world.checksum()

    assert checksum("Bat", "flaps") == checksum("Bird", "beats")
