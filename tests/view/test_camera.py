import pytest

from surefoot.view import Camera


def test_screen_and_world_are_inverses():
    camera = Camera((200, 100), zoom=2)
    camera.look_at((500, 300))
    assert camera.to_screen((500, 300)) == (100, 50)
    assert camera.to_world((0, 0)) == (450, 275)
    assert camera.rect == (450, 275, 100, 50)


def test_it_stays_inside_its_bounds_and_centres_what_is_smaller():
    camera = Camera((200, 100), bounds=(-50, 0, 1000, 40))
    camera.look_at((-9999, 9999))
    assert camera.rect == (-50, -30, 200, 100)
    camera.look_at((9999, 0))
    assert camera.rect == (750, -30, 200, 100)


def test_following_takes_the_same_time_at_any_frame_rate():
    ends = []
    for rate in (30, 60, 240):
        camera = Camera((400, 400))
        for _ in range(rate // 5):
            camera.follow((300, 200), 1 / rate)
        ends.append(camera.center[0])
    assert 240 < ends[0] < 300
    assert ends == pytest.approx([ends[0]] * 3)


def test_the_target_never_leaves_the_screen():
    camera = Camera((400, 300), zoom=3)
    camera.follow((1e6, -1e6), 1 / 240)
    x, y = camera.to_screen((1e6, -1e6))
    assert 0 < x < 400
    assert 0 < y < 300


@pytest.mark.parametrize("zoom", [0, -1, float("nan")])
def test_a_bad_zoom_is_refused(zoom):
    with pytest.raises(ValueError, match="zoom"):
        Camera((100, 100), zoom=zoom)


def test_it_takes_arrays_and_pygames_types():
    numpy, pygame = pytest.importorskip("numpy"), pytest.importorskip("pygame")
    for bounds in (numpy.array([0, 0, 99, 99]), pygame.Rect(0, 0, 99, 99)):
        camera = Camera(numpy.array([20, 10]), zoom=numpy.float32(2), bounds=bounds)
        camera.look_at(pygame.Vector2(500, -500))
        assert camera.rect == (89, 0, 10, 5)


@pytest.mark.parametrize(("name", "value"), [("zoom", 0), ("size", 5), ("center", "up"), ("bounds", (1, 2))])
def test_a_bad_setting_is_named_and_changes_nothing(name, value):
    camera = Camera((20, 10))
    with pytest.raises((TypeError, ValueError), match=name):
        setattr(camera, name, value)
    assert camera.rect == (0, 0, 20, 10)
