import pytest
from support.mover_scenes import scene

import surefoot as sf


def lit(sensors):
    return {name for name, targets in sensors.read().items() if targets}


def test_points_travel_with_the_body_and_see_every_kind_of_target():
    world, body = scene("Po. ###")
    other = world.add(34, 2, 12, 14)
    sensors = sf.Sensors(body, {"middle": (0, 0), "near": (16, 0), "far": (32, 0), "toe": (0, 8)})
    found = sensors.read()
    assert (found["middle"], found["far"]) == ([], [other])
    assert [target.tag for target in found["near"] + found["toe"]] == ["coin", "solid"]
    body.move(16, 0)
    assert (sensors.points["toe"], sensors.read()["near"]) == ((24, 17), [other])
    assert lit(sf.Sensors(body, sensors.offsets, mask=2)) == set()


def test_a_boundary_belongs_to_the_side_nearer_the_body():
    _, body = scene("### #P# ###", (16, 16))
    assert lit(sf.Sensors.corners(body, reach=0)) == set()
    assert len(lit(sf.Sensors.corners(body, reach=1 / 65536))) == 4
    assert len(lit(sf.Sensors.corners(body, reach=16))) == 4


@pytest.mark.parametrize(("side", "foot"), [(1, "bottom_left"), (-1, "bottom_right")])
def test_the_ring_finds_the_end_of_a_floor(side, foot):
    _, body = scene(".P. .#.")
    ring = sf.Sensors.ring(body)
    assert len(ring.points) == 10
    body.move(2 * side, 0)
    assert lit(ring) == {"bottom_left", "bottom_right", "below"}
    body.move(6 * side, 0)
    assert lit(ring) == {foot, "below"}
    body.move(side, 0)
    assert lit(ring) == {foot}


def test_the_ring_tells_walls_from_ceilings_and_a_slope_from_a_ledge():
    _, body = scene("### .P# ...", (16, 16))
    assert lit(sf.Sensors.ring(body)) == {"top_left", "top_right", "above", "right_top", "right_bottom"}
    _, body = scene(r"P... #\.. ##\. ####")
    body.move(22, 0)
    assert lit(sf.Sensors.ring(body)) >= {"bottom_left", "below"}
