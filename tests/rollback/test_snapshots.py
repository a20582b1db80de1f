import random

import pytest
from support.busy_scene import OVERHANG, make_world, play_tick, seen

import surefoot as sf


def room():
    return sf.World(sf.from_text("P..o....\n..==....\n........\n########"))


def grid_of(world):
    level = world.level
    return [world.cells_at(column, row) for row in range(level.rows) for column in range(level.columns)]


@pytest.mark.parametrize("salt", [0, 1])
def test_a_world_that_keeps_guessing_wrong_stays_in_step_with_one_that_never_does(salt):
    straight, guessing = make_world(), make_world()
    for tick in range(300):
        snapshot = guessing.snapshot()
        for _ in range(tick % 4):
            play_tick(guessing, salt=100 + tick)
        guessing.restore(snapshot)
        assert seen(guessing, play_tick(guessing, salt)) == seen(straight, play_tick(straight, salt))
        assert guessing.checksum() == straight.checksum()
    assert grid_of(guessing) == grid_of(straight)


def test_snapshots_can_be_restored_again_and_in_any_order():
    world = make_world()
    history = []
    for _ in range(250):
        before = world.snapshot(), world.checksum(), grid_of(world)
        history.append((*before, seen(world, play_tick(world))))
    for snapshot, checksum, grid, after in random.Random(1).choices(history, k=250):
        world.restore(snapshot)
        assert (world.tick, world.checksum(), grid_of(world)) == (snapshot.tick, checksum, grid)
        assert seen(world, play_tick(world)) == after


def test_removed_bodies_come_back_and_later_ones_go():
    world = room()
    crate = world.add(80, 32, 16, 16, solid=True)
    patrol = sf.Patrol(crate)
    snapshot = world.snapshot()
    crate.mover = None
    world.remove(crate)
    later = world.add(100, 32, 16, 16, solid=True)
    world.step()
    world.restore(snapshot)
    assert world.bodies == (crate,) and crate.alive and crate.mover is patrol
    assert not later.alive
    assert world.query(64, 33, 64, 4) == [crate]
    assert world.solid_at(85, 40) and not world.solid_at(105, 40)
    assert world.add(0, 0, 4, 4).id == later.id


SETTINGS = {
    **{"vx": 3, "vy": 4, "gravity_scale": 2, "max_fall": 9, "restitution": 0.5, "up": sf.LEFT},
    **{"max_slope": 10, "step_height": 3, "tag": "new", "solid": True, "one_way": True},
    **{"layer": 4, "mask": 2, "senses": 0},
}


@pytest.mark.parametrize("name", SETTINGS)
def test_each_setting_is_rolled_back_and_counts_in_the_checksum(name):
    world = room()
    body = world.add(80, 0, 8, 8)
    before, checksum, snapshot = getattr(body, name), world.checksum(), world.snapshot()
    setattr(body, name, SETTINGS[name])
    assert world.checksum() != checksum
    world.restore(snapshot)
    assert (getattr(body, name), world.checksum()) == (before, checksum)
    assert not world.solid_at(84, 4)


def test_tiles_and_shapes_are_rolled_back():
    world = room()
    kept = world.add_shape((100, 0, 8, 8))
    grid, snapshot = grid_of(world), world.snapshot()
    world.remove(world.cells_at(3, 0)[0])
    world.set_tile(0, 3, None)
    world.set_tile(5, 2, OVERHANG)
    world.remove(kept)
    later = world.add_shape((110, 0, 8, 8))
    world.restore(snapshot)
    assert grid_of(world) == grid
    assert world.shapes == (kept,) and not later.alive
    assert world.solid_at(104, 4) and not world.solid_at(114, 4) and not world.solid_at(84, 34)


def test_an_overlap_is_not_reported_again():
    world = room()
    body = world.add(50, 2, 8, 8, gravity_scale=0)
    assert [c.kind for c in world.step()] == ["enter"]
    snapshot = world.snapshot()
    body.move(40, 0)
    world.restore(snapshot)
    assert world.step() == []
    assert [c.kind for c in body.move(40, 0)] == ["exit"]


def test_a_drop_through_goes_on():
    world = room()
    body = world.spawn((48, 16), 8, 8)
    assert body.drop_through()
    snapshot = world.snapshot()
    for _ in range(2):
        for _ in range(40):
            world.step()
        assert body.feet[1] == 48
        world.restore(snapshot)


def test_a_press_that_no_tick_has_seen_is_kept():
    world = room()
    hero = sf.Platformer(world.spawn((100, 48), 12, 14))
    hero.control(jump=True)
    snapshot = world.snapshot()
    hero.control()
    world.step()
    world.restore(snapshot)
    world.step()
    assert hero.body.vy < 0


def test_data_and_attributes_of_bodies_are_left_alone():
    world = room()
    body = world.add(0, 0, 8, 8, data="old")
    snapshot = world.snapshot()
    body.data, body.health = "new", 3
    world.restore(snapshot)
    assert (body.data, body.health) == ("new", 3)


def test_drawing_is_rolled_back_but_not_the_clock():
    world = room()
    body = world.add(80, 0, 8, 8, vx=60, gravity_scale=0)
    world.advance(1.5 / 60)
    drawn, snapshot = body.draw_pos, world.snapshot()
    world.advance(3 / 60)
    world.restore(snapshot)
    assert body.draw_pos == pytest.approx(drawn)
    world.advance(0.5 / 60)
    assert world.tick == 2


def test_what_is_no_snapshot_of_this_world_is_refused():
    world = room()
    with pytest.raises(ValueError, match="another world"):
        world.restore(room().snapshot())
    with pytest.raises(TypeError, match="snapshot"):
        world.restore(None)


@pytest.mark.parametrize("call", [sf.World.snapshot, sf.World.checksum, lambda w: w.restore(w.saved)])
def test_it_is_refused_during_a_tick(call):
    class Meddler(sf.Mover):
        def update(self, dt):
            call(self.body.world)

    world = room()
    Meddler(world.add(0, 0, 8, 8))
    world.saved = world.snapshot()
    with pytest.raises(RuntimeError, match="during a tick"):
        world.step()


def test_snapshots_of_changes_all_over_a_level_can_be_restored_in_any_order():
    dice, tags = random.Random(1), ["solid", "coin", "hazard"]
    world = sf.World(sf.from_text(["#.o" * 20] * 40))

    def seen():
        return world.tag_grid(0, 0, 60, 40, tags).tolist(), [it.rect for it in world.shapes], world.checksum()

    moments = [(world.snapshot(), seen())]
    for _ in range(60):
        for _ in range(dice.randrange(9)):
            world.set_tile(dice.randrange(60), dice.randrange(40), dice.choice([None, *tags]))
        world.add_shape((dice.randrange(900), -40, 8, 8))
        if dice.random() < 0.4:
            world.remove(dice.choice(world.shapes))
        moments.append((world.snapshot(), seen()))
        if dice.random() < 0.5:
            saved, then = dice.choice(moments)
            world.restore(saved)
            assert seen() == then
