import subprocess
import sys

import pygame
import pytest

from surefoot.cli import main
from surefoot.demos import SUMMARIES


def test_with_no_name_it_lists_the_games_without_pygame():
    code = "import sys; sys.modules['pygame'] = None; from surefoot.cli import main; sys.exit(main(['demo']))"
    listing = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert [line.split()[0] for line in listing.splitlines()[:6]] == [
        "course",
        "boss",
        "bird",
        "joust",
        "hills",
        "cavern",
    ]


@pytest.mark.parametrize("name", SUMMARIES)
def test_it_runs_flat_out_and_saves_a_picture(name, tmp_path, capsys):
    path = tmp_path / "frame.png"
    assert main(["demo", name, "--ticks", "20", "--screenshot", str(path)]) == 0
    assert "Stopped after 20 ticks" in capsys.readouterr().out
    frame = pygame.image.load(path)
    assert len({tuple(frame.get_at((x, y))) for x in range(0, 1280, 16) for y in range(0, 720, 16)}) > 10


@pytest.mark.parametrize("words", [["sparks"], ["--screenshot", "frame.png"]])
def test_a_wrong_or_missing_name_is_told_the_right_ones(words, capsys):
    assert main(["demo", *words]) == 2
    assert "course, boss, bird, joust, hills, cavern" in capsys.readouterr().err
