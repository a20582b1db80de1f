import dataclasses
import json
import os
import shutil
from pathlib import Path

import pytest

import surefoot as sf
from surefoot.game.replays.fingerprint import fingerprint
from surefoot.game.replays.replay import record
from surefoot.game.stock.settings import Settings
from surefoot.model.input import Input

DATA = Path(__file__).parent / "data"
CAVE = "..............\nP.......o....G\n##############\n"
INPUTS = [Input(x=0.5, jump=tick < 5) for tick in range(20)] + [Input(x=1)] * 95


@pytest.fixture(autouse=True)
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("levels").mkdir()
    Path("runs").mkdir()
    Path("levels/cave.txt").write_text(CAVE)
    replay = record(sf.load("levels/cave.txt"), Settings(size=(10, 12)), INPUTS)
    replay.save("runs/a.json")
    return replay


def edit(change):
    fields = json.loads(Path("runs/a.json").read_text())
    change(fields)
    Path("runs/a.json").write_text(json.dumps(fields))


def test_it_comes_back_whole_from_a_small_file(saved):
    loaded = sf.Replay.load("runs/a.json")
    assert loaded == saved
    assert (loaded.inputs, loaded.ticks, loaded.settings["size"]) == (INPUTS, 115, (10, 12))
    playback = loaded.run()
    assert (playback.won, playback.coins, playback.diverged_at, playback.level_changed) == (
        True,
        1,
        None,
        False,
    )
    assert len(playback.path) == 116
    assert Path("runs/a.json").stat().st_size < 1000


def test_it_moves_with_its_level():
    Path("moved").mkdir()
    for folder in ("levels", "runs"):
        shutil.move(folder, "moved")
    assert json.loads(Path("moved/runs/a.json").read_text())["level"]["path"] == "../levels/cave.txt"
    assert sf.Replay.load("moved/runs/a.json").run().won


def test_it_keeps_how_the_level_was_loaded():
    Path("grid.csv").write_text("7,0,0,9\n3,3,3,3\n")
    roles = {7: "spawn", 9: "goal", 3: sf.Tile(friction=0.5, one_way=sf.UP, shape=((0, 0), (1, 0), (1, 1)))}
    replay = record(sf.load("grid.csv", roles=roles, tile_size=(20, 24)), Settings(), INPUTS)
    replay.save("b.json")
    loaded = sf.Replay.load("b.json")
    assert loaded == replay
    assert (loaded.run().diverged_at, loaded.run().level_changed) == (None, False)


def test_a_changed_level_says_so_and_where_it_diverged():
    Path("levels/cave.txt").write_text(CAVE.replace("....G", ".#..G"))
    playback = sf.Replay.load("runs/a.json").run()
    assert (playback.won, playback.level_changed, playback.diverged_at) == (False, True, 90)
    assert "level has changed" in str(playback)
    assert "between ticks 60 and 90" in str(playback)


def test_a_change_off_the_route_is_no_divergence():
    Path("levels/cave.txt").write_text(CAVE.replace(".\nP", "#\nP"))
    playback = sf.Replay.load("runs/a.json").run()
    assert (playback.level_changed, playback.diverged_at) == (True, None)


def test_a_divergence_on_the_same_level_points_to_the_physics():
    edit(lambda fields: fields.update(surefoot="0.0.1"))
    edit(lambda fields: fields["settings"].update(run_speed=100))
    playback = sf.Replay.load("runs/a.json").run()
    assert playback.diverged_at is not None
    assert "Surefoot 0.0.1" in str(playback)
    assert "physics" in str(playback)


def test_checksums_are_compared_only_within_one_version():
    edit(lambda fields: fields["checkpoints"][1].__setitem__(1, "0" * 16))
    assert sf.Replay.load("runs/a.json").run().diverged_at == 30
    edit(lambda fields: fields.update(surefoot="0.1.0"))
    assert sf.Replay.load("runs/a.json").run().diverged_at is None
    edit(lambda fields: fields["checkpoints"][2].__setitem__(4, 9))
    assert sf.Replay.load("runs/a.json").run().diverged_at == 60


@pytest.mark.parametrize("name", ["version-1.json", "release-0.2.json", "this-release.json"])
def test_a_kept_recording_still_matches(name):
    """If the checksum has changed since the last release, raise the version; then record the last again."""
    replay = sf.Replay.load(DATA / name)
    assert (replay.run().diverged_at, replay.run().level_changed) == (None, False)
    assert name != "this-release.json" or f'"{sf.__version__}"' in (DATA / name).read_text()


def test_the_fingerprint_follows_play_and_not_spelling():
    plain = fingerprint(sf.from_text(CAVE))
    assert fingerprint(sf.from_text(CAVE.replace("#", "X"), roles={"X": "solid"})) == plain
    assert fingerprint(sf.from_text(CAVE.replace("\n", "\r\n"))) == plain
    others = [CAVE.replace(a, b, 1) for a, b in (("#", "_"), ("o.", ".o"), ("P.", ".P"), (".", "E"))]
    assert len({plain, *(fingerprint(sf.from_text(text)) for text in others)}) == 5


def test_a_level_that_is_gone_or_had_no_file_can_be_given():
    Path("levels/cave.txt").unlink()
    record(sf.from_text(CAVE), Settings(), INPUTS).save("b.json")
    for path, cause in (("runs/a.json", "is not at"), ("b.json", "no file")):
        with pytest.raises(ValueError, match=cause):
            sf.Replay.load(path).run()
        assert sf.Replay.load(path).run(sf.from_text(CAVE)).won


def test_a_failed_save_loses_nothing(saved, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    Path("runs/a.json").write_text("the last one")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"a\.json"):
        saved.save("runs/a.json")
    assert os.listdir("runs") == ["a.json"]
    assert Path("runs/a.json").read_text() == "the last one"


def test_it_is_never_saved_over_its_level(saved):
    with pytest.raises(ValueError, match="the level itself"):
        saved.save("levels/cave.txt")
    assert Path("levels/cave.txt").read_text() == CAVE


def test_a_newer_file_says_to_upgrade():
    edit(lambda fields: fields.update(version=3, inputs="anything"))
    with pytest.raises(ValueError, match=r"version 3.*upgrade"):
        sf.Replay.load("runs/a.json")


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"{}", b"\xff\xfe\xfd", b"[" * 100_000, b'{"format": "surefoot-re'], ids=len
)
def test_what_is_no_replay_is_refused(content):
    Path("bad.json").write_bytes(content)
    with pytest.raises(ValueError, match=r"bad\.json: this is not a replay"):
        sf.Replay.load("bad.json")


def test_damage_to_any_value_gives_a_plain_error_or_a_playback():
    text = Path("runs/a.json").read_text()

    def places(node, trail=()):
        for key in node if isinstance(node, dict) else range(len(node))[:7]:
            yield (*trail, key)
            if isinstance(node[key], (dict, list)) and (key not in (1, 2, 3) or len(trail) != 1):
                yield from places(node[key], (*trail, key))

    refused = 0
    for *trail, key in places(json.loads(text)):
        for junk in (None, "\0", -1, 10**400, float("nan"), [[]], {"a": 1}):
            fields = node = json.loads(text)
            for step in trail:
                node = node[step]
            node[key] = junk
            Path("runs/a.json").write_text(json.dumps(fields))
            try:
                sf.Replay.load("runs/a.json").run()
            except ValueError:
                refused += 1
    assert refused > 200


def test_the_version_1_file_still_opens():
    """This file is never made again. Physics may change, so it may diverge; it must then say so."""
    replay = sf.Replay.load(DATA / "version-1.json")
    fields = json.loads((DATA / "version-1.json").read_text())
    assert fields["version"] == 1
    assert replay.inputs == [Input(*held) for ticks, *held in fields["inputs"] for _ in range(ticks)]
    assert replay.settings == {
        "size": (10, 14),
        "run_speed": None,
        "jump_height": 40,
        "spawn": None,
        "enemies": False,
    }
    playback = replay.run()
    assert not playback.level_changed
    assert len(playback.path) == replay.ticks + 1
    if playback.diverged_at is None:
        assert playback.won
    else:
        assert playback.diverged_at in [row[0] for row in fields["checkpoints"]]
        assert "physics" in str(playback)


@pytest.mark.parametrize(
    ("name", "content"),
    [("other.txt", "P.w.G"), ("other.tmx", "<map"), ("other.json", '{"layers": 1}'), ("other", "P.G\n###")],
)
def test_it_is_never_saved_over_another_level(saved, name, content):
    Path(name).write_text(content)
    with pytest.raises(ValueError, match="looks like a level"):
        saved.save(name)
    assert Path(name).read_text() == content


def test_it_is_saved_over_a_replay_or_an_empty_file_of_any_name(saved):
    Path("run.txt").touch()
    saved.save("run.txt")
    saved.save("run.txt")
    assert sf.Replay.load("run.txt") == saved


def test_a_level_given_by_path_is_read_as_the_recorded_one_was():
    Path("a.txt").write_text("P.G\nXXX\n")
    replay = sf.check(sf.load("a.txt", roles={"X": "solid"})).replay
    assert replay.run(Path("a.txt").rename("b.txt")).won
    with pytest.raises(TypeError, match="level must be"):
        replay.run(sf.World())


def test_a_tile_with_fields_of_the_users_own_is_saved_as_a_plain_one():
    @dataclasses.dataclass(frozen=True)
    class Rock(sf.Tile):
        hardness: object = range(3)

    Path("a.txt").write_text("P.G\nXXX\n")
    sf.check(sf.load("a.txt", roles={"X": Rock(friction=2)})).replay.save("a.json")
    playback = sf.Replay.load("a.json").run()
    assert (playback.won, playback.level_changed, playback.diverged_at) == (True, False, None)
