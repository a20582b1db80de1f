"""Abilities of the user's own."""

import ast
import copy
import pickle
from pathlib import Path

import pytest
from support.hero_rig import Rig, everywhere, states, top

import surefoot as sf
from surefoot import abilities

FLAT = "............ ..P......... ############"


class Glide(sf.Ability):
    state = "glide"

    def starts(self):
        return self.held and self.hero.state == "fall"

    def update(self, dt):
        self.hero.body.vy = min(self.hero.body.vy, 40)
        return self.held and not self.hero.body.on_floor


class Logged(sf.Ability):
    """It starts on a press, and never ends by itself."""

    def __init__(self, hero, state, log=None, **flags):
        super().__init__(hero)
        self.state, self.log = state, [] if log is None else log
        vars(self).update(flags)

    def start(self):
        self.log.append(f"start {self.state}")

    def update(self, dt):
        return None

    def end(self):
        self.log.append(f"end {self.state}")


def test_an_ability_adds_to_the_heros_own_steering():
    rig = Rig(FLAT)
    glide = Glide(rig.hero)
    assert (rig.hero.abilities, glide.hero, glide.active) == ((glide,), rig.hero, False)
    rig.play(0.8, x=1, jump=True, action=True)
    assert (rig.hero.state, glide.active, rig.velocity) == ("glide", True, (120, 55))
    assert rig.hero.held == sf.Input(1, 0, True)
    rig.until("idle", action=True)


@everywhere
def test_one_that_takes_over_has_no_steering_gravity_or_turning(rate, up):
    rig = Rig(FLAT, rate, up)
    hover = Logged(rig.hero, "hover", takes_over=True)
    rig.put(40, 0)
    rig.tick(action=True)
    assert set(rig.play(1, x=-1, jump=True, action=True)) == {("hover", 40, 0)}
    assert rig.hero.facing == 1 and not rig.hero.manual
    hover.enabled = False
    assert rig.until("idle") < 0.35


def test_the_first_attached_starts_and_only_an_interrupter_replaces_it():
    rig, log = Rig(FLAT), []
    first, second, third = (Logged(rig.hero, name, log, interrupts=name == "c") for name in "abc")
    for pressed in ((second, first), (second,), (third,)):
        for ability in pressed:
            ability.control(True)
        rig.world.step()
        rig.play(0.2)
    assert log == ["start a", "end a", "start c"]


@pytest.mark.parametrize("ending", ["knock", "teleport", "adopt", "disable", "stop"])
def test_whatever_ends_it_end_is_called_once(ending):
    rig = Rig(FLAT)
    ability = Logged(rig.hero, "a")
    rig.play(0.5, action=True)
    rig.hero.launch(10)
    rig.play(0.5, action=True)
    assert ability.active
    {
        "knock": lambda: rig.hero.knock(0, 0),
        "teleport": lambda: rig.put(40, 32),
        "adopt": lambda: sf.World().adopt(rig.body, (0, 0)),
        "disable": lambda: setattr(ability, "enabled", False),
        "stop": ability.stop,
    }[ending]()
    assert (ability.active, ability.log, rig.hero.abilities) == (False, ["start a", "end a"], (ability,))


@pytest.mark.parametrize("when", ["start", "update", "end"])
@pytest.mark.parametrize("takes_over", [False, True])
@pytest.mark.parametrize("deed", ["teleport", "knock", "remove", "flip"])
def test_it_may_do_anything_to_its_hero(when, takes_over, deed):
    rig = Rig(FLAT)
    do = {
        "teleport": lambda: rig.put(100, 32),
        "knock": lambda: rig.hero.knock(0, -100),
        "remove": lambda: rig.world.remove(rig.body),
        "flip": lambda: setattr(rig.body, "up", sf.DOWN),
    }[deed]
    calls = []

    def hook(name):
        return lambda *_: bool(calls.append(name) or (name == when and do()))

    type(
        "Deed",
        (sf.Ability,),
        {"takes_over": takes_over, **{it: hook(it) for it in ("start", "update", "end")}},
    )(rig.hero)
    rig.play(0.1, action=True)
    assert calls.count("start") == calls.count("end") == 1
    done = {"teleport": rig.feet == (100, 32), "remove": not rig.body.alive}
    assert done.get(deed, rig.body.y < 18)


@pytest.mark.parametrize(("wait", "starts"), [(6, True), (7, False)])
def test_a_press_is_buffered_like_a_jump_even_if_no_tick_saw_it_held(wait, starts):
    rig = Rig(FLAT)
    ability = Logged(rig.hero, "a", enabled=False)
    ability.enabled = False
    ability.control(True)
    ability.control(False)
    rig.play(wait / 60)
    ability.enabled = True
    rig.tick()
    assert (ability.active, ability.pressed, ability.held) == (starts, False, False)


def test_one_press_starts_one_move():
    rig = Rig(FLAT)
    sf.Ability(rig.hero)
    second = Logged(rig.hero, "b")
    rig.play(0.5, action=True)
    assert second.log == []


def test_the_engine_does_not_read_through_a_users_attributes():
    class Boomerang(sf.Ability):
        takes_over = True

        def start(self):
            self.thrown = self.size = self.velocity = self.stick = self.stop = self.to_screen = "mine"

        def update(self, dt):
            assert self.probe(0, -1).target is not None

    rig = Rig(FLAT)
    boomerang = Boomerang(rig.hero)
    rig.hero.held = rig.hero.on_ladder = rig.hero.knock = "mine"
    rig.play(0.2, action=True)
    rig.hero.abilities = []
    boomerang.enabled = False
    assert not boomerang.active and top(rig.play(0.5, jump=True)) < -17


def test_mistakes_are_named_and_attach_nothing():
    rig = Rig(FLAT)
    with pytest.raises(TypeError, match=r"body\.mover"):
        abilities.Dash(rig.body)
    with pytest.raises(ValueError, match="distance must be 0 or more"):
        abilities.Dash(rig.hero, -1)
    with pytest.raises(TypeError, match="no setting 'pace'"):
        sf.Ability(rig.hero, pace=1)
    assert rig.hero.abilities == ()
    dash = abilities.Dash(rig.hero)
    with pytest.raises(TypeError, match=r"held\.action"):
        dash.control(sf.Input())
    with pytest.raises(TypeError, match="time must be a number"):
        dash.time = "long"
    with pytest.raises(RuntimeError, match="takes_over"):
        dash.hold(rig.body.floor)
    with pytest.raises(AttributeError, match=r"super\(\)"):
        type("Forgetful", (sf.Ability,), {"__init__": lambda *_: None})(rig.hero).control(True)
    assert dash.time == 0.15 and states(rig.play(0.2)) == {"idle"}


class Counter(sf.Ability):
    def __init__(self, hero):
        super().__init__(hero)
        self.world, self.seen = hero.body.world, []

    def each_tick(self, dt):
        self.seen.append(self.world.tick)


def test_its_attributes_are_in_snapshots_checksums_and_copies():
    rig = Rig(FLAT)
    counter = Counter(rig.hero)
    rig.tick()
    saved, checksum = rig.world.snapshot(), rig.world.checksum()
    counter.seen.append(9)
    assert rig.world.checksum() != checksum
    late = Glide(rig.hero)
    rig.world.restore(saved)
    assert (counter.seen, rig.hero.abilities, late.active) == ([0], (counter,), False)
    for twin in (copy.deepcopy(counter), pickle.loads(pickle.dumps(counter))):
        assert twin.world.checksum() == checksum and twin.hero.abilities == (twin,)


@pytest.mark.parametrize("name", abilities.__all__)
def test_stock_abilities_use_nothing_private(name):
    module = getattr(abilities, name).__module__.rpartition(".")[2]
    tree = ast.parse((Path(abilities.__file__).parent / f"{module}.py").read_text(encoding="utf-8"))
    engines = {*dir(sf.Ability), *vars(sf.Ability(Rig(FLAT).hero))}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("surefoot"):
            assert {it.name for it in node.names} <= {*sf.__all__, *abilities.__all__}
        if isinstance(node, ast.Attribute) and node.attr.startswith("_") and node.attr != "__init__":
            assert ast.unparse(node.value) == "self" and node.attr not in engines
