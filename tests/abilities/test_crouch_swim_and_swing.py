import math

import pytest
from support.hero_rig import Rig, everywhere, states, top

import surefoot as sf
from surefoot.abilities import Crouch, Dash, Swim, Swing, WallClimb

POOL = "P......... ##~~~~~~## ##~~~~~~## ##~~~~~~## ##~~~~~~## ##~~~~~~## ##########"


def tunnel(rate=60, up=sf.UP):
    rig = Rig("............ .P.......... ############", rate, up)
    rig.add([(48, 0), (128, 0), (128, 24), (48, 24)])
    return rig, Crouch(rig.hero)


@everywhere
def test_it_crawls_under_a_roof_and_stands_only_past_it(rate, up):
    rig, _ = tunnel(rate, up)
    rig.play(1, x=1, y=1)
    assert (rig.hero.state, rig.height, rig.velocity[0]) == ("crouch", 7, 60)
    assert states(rig.play(0.3, jump=True)) == {"crouch"}
    rig.until("run", x=1)
    assert rig.height == 14 and 134 <= rig.feet[0] < 139


@pytest.mark.parametrize("ending", ["disable", "knock", "dash"])
def test_whatever_ends_a_crouch_under_a_roof_it_stands_later(ending):
    rig, crouch = tunnel()
    Dash(rig.hero, 10)
    rig.play(1, x=1, y=1)
    crouch.enabled = ending != "disable"
    if ending == "knock":
        rig.hero.knock(20, 0)
    rig.play(0.1, action=ending == "dash")
    assert rig.height == 7 and not rig.body.embedded
    rig.play(1.2, x=1)
    assert rig.height == 14


@everywhere
def test_crouching_keeps_slopes_one_ways_and_ladders(rate, up):
    rig = Rig(r"......... .P/\..... ####==H## ......H.. ......H.. #########", rate, up)
    Crouch(rig.hero)
    assert states(rig.play(0.95, x=1, y=1)) == {"crouch"}
    rig.put(76, 32)
    rig.play(0.1, y=1)
    rig.play(0.6, y=1, jump=True)
    assert rig.feet == (76, 80)
    rig.put(104, 32)
    rig.play(0.3, y=1)
    assert (rig.hero.state, rig.height) == ("climb", 14)


@everywhere
def test_it_swims_every_way_floats_and_jumps_out(rate, up):
    rig = Rig(POOL, rate, up)
    Swim(rig.hero)
    rig.put(80, -30)
    rig.until("swim")
    rig.play(1.5)
    assert rig.velocity == (0, 0) and not rig.body.on_floor
    for x, y in ((1, 0), (-1, 0), (0, 1)):
        rig.play(0.25, x=x, y=y)
        assert rig.velocity[0] * x + rig.velocity[1] * y > 50
    assert states(rig.play(2, y=-1)) == {"swim"} and rig.feet[1] == pytest.approx(23, abs=1)
    rig.play(1, x=1)
    rig.play(0.2, x=1, jump=True)
    assert rig.hero.state == "jump"
    rig.play(0.1, jump=True)
    rig.until("idle")
    assert rig.feet[1] == 16


def test_deep_down_jump_is_a_stroke_and_ladders_and_one_ways_work():
    rig = Rig("P#.H.# .#~H~# .#~~~# .#==~# .#~~~# .#~~~# .#####")
    rig.world.add_shape((32, 16, 48, 80), rig.world.cells_at(2, 2)[0].tile)
    Swim(rig.hero)
    rig.put(40, 48)
    rig.play(1, y=1)
    assert rig.feet == (40, 96)
    assert states(rig.play(0.3, jump=True)) == {"swim"} and -80 <= rig.velocity[1] < -60
    rig.put(56, 60)
    rig.until("climb", y=-1)


def swinging(rate=60, up=sf.UP):
    rig = Rig("P", rate, up)
    swing = Swing(rig.hero)
    rig.put(-60, -413)
    swing.attach(rig.screen(0, -500))
    return rig, swing


@everywhere
def test_a_rope_keeps_its_length_and_its_energy(rate, up):
    rig, swing = swinging(rate, up)
    log = rig.play(20)
    assert states(log) == {"swing"} and swing.length == 100
    assert [math.hypot(x, y - 7 + 500) for _, x, y in log] == pytest.approx([100] * len(log), abs=1e-3)
    assert top(log[-3 * rate :]) == pytest.approx(-413, abs=0.5)


@everywhere
def test_it_keeps_its_speed_when_it_lets_go(rate, up):
    rig, swing = swinging(rate, up)
    rig.until(lambda: rig.feet[0] > 0)
    speed = rig.velocity[0]
    swing.release()
    assert speed > 180 and not swing.active and swing.anchor is None
    rig.play(0.3)
    rig.play(0.3, x=1)
    assert rig.velocity[0] == speed
    rig.play(0.5, x=-1)
    assert rig.velocity[0] == -120


def test_pumping_builds_a_swing_and_jump_leaps_off():
    rig, _ = swinging()
    for _ in range(400):
        rig.tick(x=math.copysign(1, rig.velocity[0]))
    assert top(rig.play(3)) < -440
    assert rig.play(0.1, jump=True)[0][0] == "jump"


@everywhere
def test_a_rope_tied_to_a_body_tows_it_but_never_through_a_wall(rate, up):
    rig = Rig("........#... ........#... ........#... ........#... P.......#...", rate, up)
    swing = Swing(rig.hero)
    hook = rig.lift(20, -20, 4, 4, 60, 0)
    rig.put(22, 49)
    swing.attach(hook)
    for _ in range(rate):
        rig.tick()
        assert math.dist(rig.body.center, hook.center) == pytest.approx(60, abs=0.01)
    rig.add([(128, -200), (144, -200), (144, 0), (128, 0)])
    rig.until(lambda: not swing.active)
    assert rig.feet[0] <= 122 and not rig.body.embedded


def test_a_slack_rope_lets_it_run_and_jump():
    rig = Rig("............ ............ .P.......... ############")
    swing = Swing(rig.hero)
    swing.attach((100, -20))
    rig.play(0.5, x=1)
    assert rig.velocity == (120, 0) and rig.hero.state == "swing"
    assert top(rig.play(0.5, jump=True)) < 2 and swing.active


@pytest.mark.parametrize("ending", ["remove", "teleport", "knock", "disable", "dash"])
def test_a_rope_is_dropped(ending):
    rig, swing = swinging()
    Dash(rig.hero)
    hook = rig.lift(0, -500, 2, 2, 0, 0)
    swing.attach(hook)
    rig.play(0.2)
    {
        "remove": lambda: rig.world.remove(hook),
        "teleport": lambda: rig.put(0, -450),
        "knock": lambda: rig.hero.knock(0, 0),
        "disable": lambda: setattr(swing, "enabled", False),
        "dash": lambda: rig.tick(action=True),
    }[ending]()
    assert "swing" not in states(rig.play(1)) and swing.anchor is None


def test_a_rope_reaches_over_the_seam_of_a_wrapped_world():
    world = sf.World(sf.from_text(["." * 12] * 10), edges="wrap")
    swing = Swing(sf.Platformer(world.spawn((172, 47), 12, 14)))
    swing.attach((10, 0))
    for _ in range(200):
        world.step()
        x, y = swing.hero.body.center
        assert math.hypot((x - 10 + 96) % 192 - 96, y) == pytest.approx(50, abs=0.01)


def test_with_a_reach_the_button_throws_the_rope_and_holds_it():
    rig = Rig("######## ........ ........ ........ ........ ........ ........ P.......")
    swing = Swing(rig.hero, reach=96)
    rig.put(20, 70)
    assert states(rig.play(1, action=True)) == {"swing"} and swing.anchor[1] == 16
    rig.tick()
    assert not swing.active


@pytest.mark.parametrize("anchor", [None, "ab", (1,), (1, math.nan), (1e300, 0)])
def test_a_bad_anchor_is_refused_and_the_old_one_kept(anchor):
    _, swing = swinging()
    with pytest.raises((TypeError, ValueError), match="a rope is tied to"):
        swing.attach(anchor)
    assert swing.anchor == (0, -500)


@pytest.mark.parametrize("stays_down", [False, True])
def test_a_size_given_during_a_crouch_is_its_standing_size(stays_down):
    rig, _ = tunnel()
    rig.play(0.1, y=1)
    rig.body.resize(12, 28)
    rig.play(0.1, y=int(stays_down))
    assert rig.height == (14 if stays_down else 28)
    rig.play(0.1)
    assert (rig.hero.state, rig.height) == ("idle", 28)


@pytest.mark.parametrize("old_one", ["stays", "is under a roof", "is removed"])
def test_a_hero_handed_to_another_body_leaves_its_crouch_behind(old_one):
    rig, _ = tunnel()
    rig.play(1, x=int(old_one == "is under a roof"), y=1)
    if old_one == "is removed":
        rig.world.remove(rig.body)
    rig.hero.body = rig.world.spawn((160, 32), 12, 14)
    rig.play(0.1)
    assert (rig.hero.state, rig.hero.body.height) == ("idle", 14)
    assert rig.height == (14 if old_one == "stays" else 7)


@everywhere
@pytest.mark.parametrize("kinds", [(Swim, WallClimb), (WallClimb, Swim)])
def test_a_swimmer_climbs_out_up_a_wall(rate, up, kinds):
    rig = Rig("P.... " + "...## " * 4 + "~~~## ~~~## #####", rate, up)
    for kind in kinds:
        kind(rig.hero)
    rig.put(30, 100)
    assert states(rig.play(0.5, x=1)) == {"swim"}
    assert states(rig.play(0.2, action=True)) == {"wall_climb"}
    rig.until("swim")
    rig.until("idle", y=-1, action=True)
    assert rig.feet[1] == 16


@everywhere
def test_a_slack_rope_takes_nothing_from_a_jump_or_a_launch(rate, up):
    rig = Rig("..... ..P.. #####", rate, up)
    Swing(rig.hero).attach(rig.screen(40, -100))
    rig.play(0.1)
    assert top(rig.play(0.4, jump=True)) == pytest.approx(32 - 50, abs=0.01)
    start = rig.feet[1]
    rig.hero.launch(30)
    assert top(rig.play(0.4)) == pytest.approx(start - 30, abs=0.01)
