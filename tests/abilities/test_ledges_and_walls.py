import pytest
from support.hero_rig import Rig, everywhere, states, top

from surefoot.abilities import LedgeGrab, WallClimb

CLIFF = "...... ...### ...### ...### ...### ..P### ######"  # its lip is at (48, 16)
TOWER = "...... " + "...### " * 20 + "..P### ######"


def hanging(rows=CLIFF, rate=60, up=(0, -1)):
    rig = Rig(rows, rate, up)
    LedgeGrab(rig.hero)
    rig.put(41, 20)
    rig.until("hang", x=1)
    return rig


@everywhere
def test_it_hangs_with_its_head_at_the_lip_and_up_climbs_on(rate, up):
    rig = hanging(CLIFF, rate, up)
    assert set(rig.play(1)) == {("hang", 42, 30)} and rig.velocity == (0, 0)
    assert rig.until("idle", y=-1) < 0.35
    assert rig.feet == (51, 16)


@everywhere
def test_it_catches_a_ledge_at_full_speed_and_a_moment_late(rate, up):
    rig = Rig(CLIFF, rate, up)
    LedgeGrab(rig.hero)
    for height in range(-300, -286):
        rig.put(42, height)
        rig.until(lambda: rig.feet[1] > 16)
        rig.until("hang", x=1)
    rig.put(42, 35)
    assert rig.play(0.1, x=1)[0] == ("hang", 42, 30)


@everywhere
def test_down_lets_go_for_good_and_jump_leaps(rate, up):
    rig = hanging(CLIFF, rate, up)
    rig.tick(x=1, y=1)
    assert "hang" not in states(rig.play(1, x=1))
    rig = hanging(CLIFF, rate, up)
    log = rig.play(0.5, x=-1, jump=True)
    assert log[0][0] == "jump" and top(log) == pytest.approx(-20, abs=0.01) and rig.feet[0] < -10


@pytest.mark.parametrize(
    ("rows", "held"),
    [
        (CLIFF, {}),
        (CLIFF, {"x": 1, "y": 1}),
        ("...### ...### ...### ...### ..P###", {"x": 1}),  # seams are no ledges
        ("...... ...### ..P### ######".replace("..P###", "#P####"), {"x": 1}),  # it can stand
        ("...... ...=== ...... ..P...", {"x": 1}),
    ],
)
def test_it_does_not_hang_where_there_is_no_call_to(rows, held):
    rig = Rig(rows)
    LedgeGrab(rig.hero)
    rig.put(42, 22)
    assert "hang" not in states(rig.play(1, **held))


@everywhere
def test_it_pulls_up_only_where_there_is_room(rate, up):
    rig = hanging("...... ...### ...### ...### ...### ..P###", rate, up)
    roof = rig.add([(48, -20), (90, -20), (90, 6), (48, 6)])
    assert set(rig.play(1, y=-1)) == {("hang", 42, 30)}
    roof.move(*rig.screen(0, -4))
    rig.until("idle", y=-1)
    assert rig.feet == (51, 16)


@everywhere
@pytest.mark.parametrize("speed", [(40, 0), (-40, 0), (0, 40), (25, -40)])
def test_a_ledge_and_a_wall_that_move_take_it_along(rate, up, speed):
    for kind, state in ((LedgeGrab, "hang"), (WallClimb, "wall_climb")):
        rig = Rig("P", rate, up)
        kind(rig.hero)
        lift = rig.lift(100, -500, 48, 64, *speed)
        rig.put(94, -492)
        rig.until(state, x=1, action=True)
        offsets = []
        for _ in range(rate):
            rig.tick(action=True)
            offsets.append((rig.body.x - lift.x, rig.body.y - lift.y))
        assert rig.hero.state == state and len(set(offsets)) == 1
        saved = rig.world.snapshot()
        rig.until("idle", y=-1, action=True)
        assert rig.body.floor is lift
        rig.world.restore(saved)
        rig.tick(jump=True, action=True)
        assert rig.velocity[0] == pytest.approx(speed[0], abs=0.01)


@everywhere
@pytest.mark.parametrize("turn", [-10, 10])
@pytest.mark.parametrize(("kind", "state"), [(LedgeGrab, "hang"), (WallClimb, "wall_climb")])
def test_it_holds_on_to_a_shape_that_turns(rate, up, turn, kind, state):
    rig = Rig("P", rate, up)
    kind(rig.hero)
    block = rig.add([(100, -100), (200, -100), (200, 0), (100, 0)])
    rig.put(94, -90)
    rig.until(state, x=1, action=True)
    for _ in range(rate):
        block.turn(turn / rate, rig.screen(150, -50))
        rig.tick(action=True)
        assert rig.hero.state == state
    rig.until("idle", y=-1, action=True)
    assert rig.body.floor is block


@everywhere
def test_it_climbs_a_wall_and_goes_over_the_top(rate, up):
    rig = Rig(CLIFF, rate, up)
    WallClimb(rig.hero)
    assert states(rig.play(0.5, x=1, action=True)) <= {"run", "idle"}
    rig.play(0.5, y=-1, action=True)
    assert rig.feet == pytest.approx((42, 66), abs=0.01)
    assert len(set(rig.play(0.3, action=True))) == 1
    rig.until("idle", y=-1, action=True)
    assert rig.feet == pytest.approx((48, 16), abs=0.01)


@everywhere
def test_clinging_tires_it_until_it_lands(rate, up):
    rig = Rig(TOWER, rate, up)
    climb = WallClimb(rig.hero)
    assert rig.until("fall", y=-1, action=True) == pytest.approx(3, abs=0.1)
    assert "wall_climb" not in states(rig.play(1, action=True))
    assert rig.body.on_floor and climb.time_left == 3


def test_hopping_does_not_climb_for_ever_and_letting_go_falls():
    rig = Rig("...... " + "...### " * 60 + "..P### ######")
    WallClimb(rig.hero)
    log = rig.play(0.1, y=-1, action=True)
    for _ in range(20):
        log += rig.play(0.35, jump=True, action=True) + rig.play(0.05, action=True)
    assert 100 < log[0][2] - top(log) < 400
    rig.until("idle")
    rig.play(0.5, y=-1, action=True)
    assert rig.play(0.1)[0][0] == "fall"


@everywhere
@pytest.mark.parametrize("how", ["remove", "suspend"])
def test_a_pull_up_ends_when_its_ledge_goes(rate, up, how):
    rig = Rig("P", rate, up)
    LedgeGrab(rig.hero)
    block = rig.lift(48, -100, 16, 16, 0, 0)
    rig.put(41, -96)
    rig.until("hang", x=1)
    rig.play(0.07, y=-1)
    getattr(rig.world, how)(block)
    assert states(rig.play(0.2, y=-1)) == {"fall"}


@everywhere
@pytest.mark.parametrize("delay", [0, 1, 2])
def test_down_with_jump_drops_from_a_ledge(rate, up, delay):
    rig = hanging(CLIFF, rate, up)
    for _ in range(delay):
        rig.tick(y=1)
    assert states(rig.play(0.2, y=1, jump=True)) == {"fall"}
