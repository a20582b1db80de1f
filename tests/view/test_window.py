from itertools import pairwise

import pygame
import pytest

import surefoot as sf
from surefoot import view
from surefoot.view.play.stage import Stage

SIZE = (320, 180)


class Drifter(view.Scene):
    def __init__(self, edges="open"):
        self.world = sf.World(sf.from_text(["." * 60] * 4), gravity=0, edges=edges)
        self.body = self.focus = self.world.add(0, 16, 8, 8, vx=60)
        self.inputs = []

    def tick(self, held):
        self.inputs.append(held)
        self.world.step()

    def draw(self, pen):
        pen.rect("red", (*self.body.draw_pos, 8, 8))


@pytest.mark.parametrize("rate", [24, 60, 75, 144])
def test_motion_is_even_at_any_refresh_rate(rate):
    scene = Drifter()
    stage, places = Stage(scene, SIZE), []
    for _ in range(rate):
        stage.play(1 / rate, view.Input)
        places.append(scene.body.draw_pos[0])
    strides = [b - a for a, b in pairwise(places[3:])]
    assert strides == pytest.approx([60 / rate] * len(strides), abs=1e-3)
    assert len(scene.inputs) == 60


def test_a_long_stall_is_not_caught_up_on():
    scene = Drifter()
    Stage(scene, SIZE).play(600, view.Input)
    assert scene.world.tick == 15


@pytest.mark.parametrize("stop", [{"outcome": "won"}, {"tick": lambda held: None}], ids=["over", "frozen"])
def test_a_world_that_has_stopped_is_drawn_still(stop):
    scene = Drifter()
    stage = Stage(scene, SIZE)
    stage.play(0.1, view.Input)
    vars(scene).update(stop)
    stage.play(1 / 60, view.Input)
    for _ in range(5):
        stage.play(1 / 144, view.Input)
        assert scene.body.draw_pos == (6, 16)


def test_a_body_on_the_seam_shows_on_both_sides():
    scene = Drifter(edges="wrap")
    scene.focus = None
    scene.body.teleport(956, 16)
    surface = pygame.Surface((960, 64))
    scene.hint = ""
    Stage(scene, (960, 64)).draw(surface)
    assert surface.get_at((958, 20)) == surface.get_at((2, 20)) == pygame.Color("red")


@pytest.mark.parametrize("size", [(1, 1), (3000, 20), (200, 900)])
def test_any_window_size_keeps_the_focus_in_view(size):
    stage = Stage(Drifter(), SIZE)
    stage.draw(pygame.Surface(size), overlay=True)
    x, y = stage.camera.to_screen(stage.scene.body.center)
    assert 0 <= x <= size[0]
    assert 0 <= y <= size[1]


def test_ticks_and_screenshot_need_no_display(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    scene = view.run(Drifter, ticks=25, screenshot=tmp_path / "a.png", size=SIZE)
    assert scene.world.tick == 25
    assert pygame.image.load(tmp_path / "a.png").get_size() == SIZE
    with pytest.raises(OSError, match="--screenshot"):
        view.run(Drifter)


def test_the_window_passes_on_keys_restarts_and_quits(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    made = []

    class Scripted(Drifter):
        def __init__(self):
            super().__init__()
            made.append(self)

        def tick(self, held):
            super().tick(held)
            if self.world.tick == 1:
                pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_RIGHT))
            if held.x and self.outcome == "playing":
                self.outcome = "won"
                key = pygame.K_r if len(made) == 1 else pygame.K_ESCAPE
                pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))

    assert view.run(Scripted, size=SIZE) is made[1]
    assert (made[0].inputs[0].x, made[0].inputs[-1].x) == (0, 1)


def test_mistakes_are_explained():
    with pytest.raises(TypeError, match="pass the class"):
        view.run(Drifter(), ticks=1)
    with pytest.raises(TypeError, match=r"self\.world"):
        view.run(view.Scene, ticks=1)
    with pytest.raises(ValueError, match="size must be"):
        view.run(Drifter, ticks=1, size=(0, 100))


def played(text, ticks=200, **settings):
    scene = view.StockScene(sf.from_text(text), **settings)
    while scene.outcome == "playing" and scene.world.tick < ticks:
        scene.tick(view.Input(x=1))
    return scene


def test_a_stock_game_with_no_goal_is_won_by_taking_every_coin():
    assert played(["Poo.", "####"]).outcome == "won"
    assert played(["Poo#G", "#####"]).outcome == "playing"
    assert played(["P...", "####"]).outcome == "playing"


def test_a_stock_game_is_lost_when_the_lives_run_out():
    scene = played(["Po^o", "####"], lives=2)
    assert scene.outcome == "lost"
    assert scene.status.startswith("Coins 1/2    Lives 0")


def test_a_walled_in_spawn_is_moved_unless_the_player_chose_it():
    rows = ["#######...."] * 3 + ["###P###...."] + ["#######...."] * 3 + ["###########"]
    assert played(rows, ticks=0, size=(20, 20)).focus.feet == (136, 112)
    with pytest.raises(ValueError, match="no room"):
        played(rows, size=(20, 20), spawn=(56, 64))


def test_input_takes_any_number_and_truth_value():
    numpy = pytest.importorskip("numpy")
    ends = set()
    for x, jump in ((1.0, True), (1, 1), (numpy.float32(1), numpy.True_)):
        scene = view.StockScene(sf.from_text("....\nP...\n####"))
        for _ in range(5):
            scene.tick(view.Input(x=x, jump=jump))
        ends.add(scene.focus.feet)
    ((x, y),) = ends
    assert x > 8 and y < 32


def test_a_figure_faces_by_any_number_or_a_direction():
    numpy = pytest.importorskip("numpy")

    def drawn(facing):
        surface = pygame.Surface((48, 48))
        view.Pen(surface, view.Camera((48, 48), zoom=4)).figure("red", sf.World().add(0, 0, 12, 12), facing)
        return pygame.image.tobytes(surface, "RGB")

    assert drawn(-1) == drawn(numpy.sign(-3.0)) == drawn(sf.LEFT) != drawn(1)


@pytest.mark.parametrize(("name", "advice"), [("focus", "mover.body"), ("outcome", '"won"')])
def test_a_scenes_slip_is_explained(name, advice):
    class Slip(Drifter):
        def tick(self, held):
            setattr(self, name, sf.Patrol(self.body) if name == "focus" else "win")

    with pytest.raises((TypeError, ValueError), match=advice):
        view.run(Slip, ticks=2)


def test_a_stock_scene_says_to_load_a_path():
    with pytest.raises(TypeError, match=r"sf\.load"):
        view.StockScene("cave.tmx")
