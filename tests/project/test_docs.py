"""Every code block in the README and the manual runs, and every link leads somewhere."""

import itertools
import re
import shlex
import sys
from pathlib import Path

import pytest

from surefoot.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|sh)\n(.*?)^```", re.M | re.S)
WITHOUT_A_WINDOW = {"play": ["--ticks", "30"], "demo": ["--ticks", "30"], "replay": ["--headless"]}


def run_command(line):
    words = shlex.split(line, comments=True)[1:]
    extra = WITHOUT_A_WINDOW.get(words[0], [])
    if extra and extra[0] not in words and words != ["demo"]:
        words += extra
    try:
        status = main(words)
    except SystemExit as stop:
        status = stop.code
    assert not status, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_code_blocks_run(page, tmp_path, monkeypatch, request):
    pygame = pytest.importorskip("pygame")
    if "import arcade" in page.read_text(encoding="utf-8"):
        pytest.importorskip("arcade")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    request.addfinalizer(pygame.display.quit)
    frames = itertools.count()
    monkeypatch.setattr(pygame.event, "get", lambda: [pygame.event.Event(pygame.QUIT)] * (next(frames) > 10))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [page.name])
    names = {}
    for number, (language, code) in enumerate(BLOCK.findall(page.read_text(encoding="utf-8"))):
        if language == "python":
            script = tmp_path / f"block_{number}.py"
            script.write_text(code, encoding="utf-8")
            names.setdefault("__name__", "manual")
            exec(compile(code, script, "exec"), names)
        else:
            for line in code.splitlines():
                if line.startswith("surefoot "):
                    run_command(line)


def test_the_drawing_page_has_every_signature():
    page = (ROOT / "docs" / "drawing.md").read_text(encoding="utf-8")
    written = {re.sub(r"=(\([^)]*\)|[^,)]*)", "=...", code) for code in re.findall(r"`([^`\n]+)`", page)}
    listing = (ROOT / "tests" / "public_api.txt").read_text(encoding="utf-8")
    newest = dict(re.findall(r"^surefoot\.view\.([\w.]+)(.*)", listing, re.M))
    assert {name.rpartition(".")[2] + rest for name, rest in newest.items()} - written == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
