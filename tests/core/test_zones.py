import pytest
from support.drawn import kinds, run, scene, ticks

import surefoot as sf

WIND = sf.Tile(solid=False, flow=(30, 0))
MOON = sf.Tile(solid=False, gravity_scale=0.25, tag="moon")
SYRUP = sf.Tile(solid=False, drag=6, gravity_scale=0)


def flooded(tile, **options):
    world = sf.World()
    world.add_shape((-5000, -5000, 10000, 10000), tile)
    return world, world.add(0, 0, 12, 14, **options)


def test_flow_moves_a_body_and_leaves_its_velocity_alone():
    world, body = flooded(WIND, vx=60, gravity_scale=0)
    run(world, 60)
    assert (body.x, body.vx) == (90, 60)


def test_drag_divides_the_velocity():
    world, body = flooded(SYRUP, vx=110, vy=-220)
    world.step()
    assert (body.vx, body.vy) == pytest.approx((100, -200))


def test_local_gravity_has_the_zones_scale_and_the_bodys_own():
    world, body = flooded(MOON, gravity_scale=2)
    assert body.local_gravity == 450
    run(world, 30)
    assert (body.y, body.vy) == (56.25, 225)
    body.teleport(6000, 0)
    assert body.local_gravity == 1800


def test_a_zone_acts_on_a_body_whose_centre_is_in_it():
    world = sf.World(gravity=0)
    world.add_shape((0, 0, 100, 100), WIND)
    outside, inside = world.add(-6.5, 0, 12, 14), world.add(-5.5, 50, 12, 14)
    world.step()
    assert (outside.x, inside.x) == (-6.5, -5)


@pytest.mark.parametrize(
    "drive",
    [
        sf.Platformer,
        sf.Patrol,
        sf.SurfaceRunner,
        sf.Crate,
        sf.Mover,
        lambda body: sf.Projectile(body, velocity=(0, 0), arc=True),
    ],
)
def test_every_mover_that_falls_obeys_a_zone(drive):
    tile = sf.Tile(solid=False, gravity_scale=0.5, drag=1, flow=(0, -20))
    (world, plain), (other, driven) = flooded(tile), flooded(tile)
    drive(driven)
    run(world, 40), run(other, 40)
    assert driven.y == plain.y > 40


def test_a_shuttle_ignores_zones():
    world, body = flooded(WIND)
    sf.Shuttle(body, [(0, 0), (0, 100)], speed=60, solid=False)
    run(world, 30)
    assert body.rect[:2] == (0, 30) and not body.solid


def test_a_jump_takes_off_as_fast_in_a_zone_and_so_goes_higher():
    world, body = flooded(MOON)
    world.add_shape((-50, 14, 100, 10))
    sf.Platformer(body).control(jump=True)
    assert min(body.y for _ in ticks(world, 120)) == pytest.approx(-200, abs=1)


def test_neighbouring_cells_of_a_zone_are_entered_and_left_once():
    world, body = scene("P.mmmm... #########", roles={"m": MOON}, vx=120)
    assert [kind for kind in kinds(run(world, 60)) if kind != "hit"] == ["enter", "exit"]
    assert body.x > 100


def test_a_shape_beats_a_cell():
    world, body = scene("Pm ##", roles={"m": MOON})
    body.teleport(18, 2)
    assert body.local_gravity == 225 and body.inside("moon")
    pool = world.add_shape((16, 0, 16, 16), SYRUP)
    assert body.local_gravity == 0
    world.remove(pool)
    assert body.local_gravity == 225


def test_a_walker_is_caught_by_a_zone_however_long_it_has_walked():
    world, body = scene("P" + "." * 20 + "ss... " + "#" * 26, roles={"s": SYRUP}, vx=120)
    while body.center[0] < 336:
        assert body.vx == 120
        world.step()
    world.step()
    assert body.vx == pytest.approx(120 / 1.1)


@pytest.mark.parametrize("setting", [{"flow": (1, 0)}, {"gravity_scale": 0}, {"drag": 1}])
def test_a_zone_cannot_be_solid(setting):
    with pytest.raises(ValueError, match="solid=False"):
        sf.Tile(**setting)
