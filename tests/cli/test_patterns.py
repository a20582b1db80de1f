"""`check` expands the patterns that the shell did not."""

import json
import os
from pathlib import Path

import pytest

from surefoot.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("c.txt", "a.txt", "b.txt", "[b].txt", "old [1]/d.txt", "old [1]/deep/e.txt"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("PG\n##\n")


def check(capsys, *paths):
    status = main(["check", "--json", "-j", "1", *paths])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize(
    ("paths", "levels"),
    [
        (["?.txt"], ["a.txt", "b.txt", "c.txt"]),
        (["c.txt", "[ab].txt"], ["c.txt", "a.txt", "b.txt"]),
        (["*.txt"], ["[b].txt", "a.txt", "b.txt", "c.txt"]),
        (["[b].txt"], ["[b].txt"]),
        (["old [1]/*.txt"], ["old [1]/d.txt"]),
        (["**/e.txt"], ["old [1]/deep/e.txt"]),
    ],
    ids=str,
)
def test_what_a_pattern_stands_for(paths, levels, capsys):
    status, results = check(capsys, *paths)
    assert (status, [Path(result["level"]).as_posix() for result in results]) == (0, levels)


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such name")
def test_a_file_with_a_star_in_its_name_wins(capsys):
    Path("*.txt").write_text("PG\n##\n")
    assert [result["level"] for result in check(capsys, "*.txt")[1]] == ["*.txt"]


def test_a_pattern_with_no_match_is_an_error_that_does_not_stop_the_rest(capsys):
    status, (none, good) = check(capsys, "*.tmx", "a.txt", "--save-replay", "{name}.json")
    assert (status, good["verdict"]) == (2, "beatable")
    assert none["error"] == "*.tmx: no file has this name, or matches it as a pattern"


def test_outputs_are_named_after_the_matches(capsys):
    assert check(capsys, "?.txt", "--save-replay", "one.json") == (2, [])
    assert check(capsys, "?.txt", "--save-replay", "{name}.json")[0] == 0
    assert sorted(file.name for file in Path().glob("*.json")) == ["a.json", "b.json", "c.json"]
