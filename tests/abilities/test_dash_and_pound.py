import math

import pytest
from support.hero_rig import Rig, everywhere, states

import surefoot as sf
from surefoot.abilities import Dash, GroundPound

FLAT = "............ ..P......... ############"


def dash_once(rig, **held):
    """Returns how far it went."""
    x, y = rig.feet
    rig.tick(action=True, **held)
    assert rig.hero.state == "dash"
    rig.until(lambda: rig.hero.state != "dash", **held)
    return rig.feet[0] - x, rig.feet[1] - y


@everywhere
@pytest.mark.parametrize("x", [-1, 0, 1])
@pytest.mark.parametrize("y", [-1, 0, 1])
def test_a_dash_goes_exactly_its_distance_and_leaves_at_a_run(rate, up, x, y):
    rig = Rig(FLAT, rate, up)
    Dash(rig.hero)
    rig.put(80, -200)
    rig.play(0.2)
    way = (x / math.hypot(x, y), y / math.hypot(x, y)) if x or y else (1, 0)
    error = 1e-3 if x and y else 0
    assert dash_once(rig, x=x, y=y) == pytest.approx((48 * way[0], 48 * way[1]), abs=error, rel=0)
    assert math.hypot(*rig.velocity) <= 120 + 1e-9


def test_a_dash_lasts_its_time_and_scales_with_the_tiles():
    rig = Rig(FLAT)
    Dash(rig.hero, 60, 0.25)
    assert [state for state, _, _ in rig.play(1, action=True)].count("dash") == 15
    assert rig.feet == (100, 32)
    world = sf.World(sf.from_text(FLAT.split(), tile_size=32))
    assert Dash(sf.Platformer(world.add(0, 0, 8, 8))).distance == 96


@everywhere
def test_there_is_one_dash_between_landings_and_an_early_press_counts(rate, up):
    rig = Rig(FLAT, rate, up)
    dash = Dash(rig.hero)
    dash_once(rig, y=-1)
    assert "dash" not in states(rig.play(0.1, action=True))
    rig.until(lambda: rig.feet[1] > 22)
    assert not dash.charged and not rig.body.on_floor
    assert rig.until("dash", action=True) <= 0.11


@everywhere
@pytest.mark.parametrize(("feet", "passes"), [(19, True), (21, False), (43, True), (41, False)])
def test_a_dash_slips_round_a_corner(rate, up, feet, passes):
    rig = Rig("....... ....#.. ....... ....... P......", rate, up)
    Dash(rig.hero)
    rig.put(40, feet)
    assert (dash_once(rig, x=1)[0] == 48) == passes


@everywhere
def test_a_dash_follows_hills_and_passes_up_through_a_one_way(rate, up):
    rig = Rig(r"........ ........ ...==... ........ ..P/#\.. ########", rate, up)
    Dash(rig.hero)
    assert dash_once(rig, x=1, y=1)[0] == 48 and rig.body.on_floor
    rig.put(72, 64)
    dash_once(rig, y=-1)
    rig.until("idle")
    assert rig.feet == (72, 32)


@everywhere
def test_a_dash_is_as_long_on_a_lift_and_in_water(rate, up):
    rig = Rig("~~~~~~~~ ~~~~~~~~ ~~~~~~~P", rate, up)
    Dash(rig.hero)
    rig.put(20, 20)
    assert dash_once(rig, x=1) == (48, 0)
    lift = rig.lift(0, -100, 200, 8, 30, -20)
    rig.put(20, -100)
    rig.play(0.2)
    start = rig.upright(*lift.center)[0]
    assert dash_once(rig, x=1)[0] - (rig.upright(*lift.center)[0] - start) == pytest.approx(48, abs=1e-3)
    assert rig.body.floor is lift


def test_a_wall_ends_a_dash_and_a_stomp_throws_it_out_of_one():
    rig = Rig("..... .P#.. #####")
    Dash(rig.hero)
    assert rig.until(lambda: rig.feet[0] == 26 and rig.hero.state != "dash", action=True) < 0.1
    rig.tick()
    rig.put(0, -100)
    rig.tick(action=True)
    rig.hero.launch(30)
    log = rig.play(0.5)
    assert log[0][0] == "jump" and log[0][1] - log[1][1] > -2.01
    assert min(y for _, _, y in log) == pytest.approx(-130, abs=0.01)


@everywhere
@pytest.mark.parametrize("kinds", [(Dash, GroundPound), (GroundPound, Dash)])
def test_with_down_held_the_pound_wins_and_goes_straight_down(rate, up, kinds):
    rig = Rig(FLAT, rate, up)
    for kind in kinds:
        kind(rig.hero)
    rig.play(0.3, x=1, jump=True)
    x = rig.feet[0]
    rig.tick(x=1, y=1, action=True)
    assert rig.velocity == (0, 480)
    rig.until(lambda: rig.body.on_floor, x=1)
    assert (rig.hero.state, rig.feet) == ("pound", (x, 32))
    assert states(rig.play(0.3)) == {"idle"}


@everywhere
def test_a_pound_ends_on_slopes_one_ways_and_springs(rate, up):
    rig = Rig("P.... ..... /.=.S", rate, up, roles={"S": "spring"})
    GroundPound(rig.hero)
    for x, state in ((8, "idle"), (40, "idle"), (72, "jump")):
        rig.put(x, -20)
        rig.tick(y=1, action=True)
        rig.until(lambda: rig.hero.state != "pound")
        assert rig.hero.state == state and rig.feet[0] == x


def test_a_pound_with_nothing_to_land_on_ends():
    rig = Rig("P")
    GroundPound(rig.hero)
    rig.tick(y=1, action=True)
    assert rig.until("fall") == pytest.approx(2, abs=0.05)


@everywhere
def test_a_dash_up_from_a_floor_leaves_no_late_jump(rate, up):
    heights = []
    for jump in (False, True):
        rig = Rig(FLAT, rate, up, coyote_time=0.3)
        Dash(rig.hero)
        rig.play(0.1)
        dash_once(rig, y=-1)
        heights.append(rig.play(0.1, jump=jump)[-1])
    assert heights[0] == heights[1]


@everywhere
@pytest.mark.parametrize("x", [40, 42, 50])
def test_a_slope_adds_nothing_to_a_dash_that_rises_along_it(rate, up, x):
    rig = Rig("....../# ...../## ..../### .P./#### ########", rate, up)
    Dash(rig.hero)
    rig.put(x, 50)
    rig.until("idle")
    assert dash_once(rig, x=1, y=-1) == pytest.approx((48 / math.sqrt(2), -48 / math.sqrt(2)), abs=0.01)
