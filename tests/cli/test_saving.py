"""Every way to write a file leaves it either as it was or whole."""

import errno
import os
import stat
from pathlib import Path

import pytest

import surefoot as sf
from surefoot import view
from surefoot.cli import main

COMMANDS = [
    "render cave.txt -o out.png",
    "check cave.txt --image out.png",
    "check cave.txt --save-replay out.json",
    "play cave.txt --ticks 1 --screenshot out.png",
    "play cave.txt --ticks 1 --record out.json",
    "demo bird --ticks 1 --screenshot out.png",
    "replay run.json --ticks 1 --screenshot out.png",
]
OLD = b"the last one"

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX links, modes or pipes")


@pytest.fixture(autouse=True)
def cave(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cave.txt").write_text("PG\n##\n")
    sf.check("cave.txt").replay.save("run.json")


def save_screenshot(path):
    view.run(lambda: view.StockScene(sf.load("cave.txt")), ticks=0, screenshot=path, size=(32, 32))


def save_replay(path):
    sf.Replay.load("run.json").save(path)


@pytest.fixture(params=[save_screenshot, save_replay])
def save(request):
    return request.param


@pytest.fixture
def old():
    Path("out.png").write_bytes(OLD)
    return Path("out.png")


def folder_contents():
    return {file.name: file.read_bytes() for file in Path().iterdir()}


def fail_with(error):
    def fail(*arguments):
        raise error

    return fail


@pytest.mark.parametrize("command", COMMANDS)
def test_a_full_disk_loses_nothing_and_the_error_names_the_file(command, monkeypatch, capsys):
    output = command.split()[-1]
    Path(output).write_bytes(OLD)
    before = folder_contents()
    monkeypatch.setattr(os, "fsync", fail_with(OSError(errno.ENOSPC, "No space left on device")))
    assert main(command.split()) == 2
    assert f"{output}: No space left on device" in capsys.readouterr().err
    assert folder_contents() == before


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(errno.EIO, "I/O error", "other")], ids=repr)
@pytest.mark.parametrize("name", ["out.png", "new.png"])
def test_a_save_that_is_broken_off_leaves_no_trace(save, old, name, step, error, monkeypatch):
    before = folder_contents()
    monkeypatch.setattr(os, step, fail_with(error))
    with pytest.raises(type(error)) as raised:
        save(name)
    assert getattr(raised.value, "filename", name) == name
    assert folder_contents() == before


def test_a_save_leaves_only_its_file(save, old):
    before = folder_contents()
    save(old)
    assert folder_contents().keys() == before.keys()
    assert old.read_bytes().startswith((b"\x89PNG\r\n", b"{\n"))


@posix_only
@pytest.mark.parametrize("exists", [True, False])
def test_a_link_is_followed_and_kept(save, exists):
    target = Path("store/real.png")
    target.parent.mkdir()
    if exists:
        target.write_bytes(OLD)
    Path("link.png").symlink_to(target)
    save("link.png")
    assert Path("link.png").is_symlink()
    assert target.read_bytes() != OLD
    assert os.listdir("store") == ["real.png"]


@posix_only
@pytest.mark.parametrize("command", COMMANDS)
def test_a_loop_of_links_is_bad_input(command, capsys):
    output = Path(command.split()[-1])
    output.symlink_to(output)
    assert main(command.split()) == 2
    assert f"{output}: " in capsys.readouterr().err
    assert output.is_symlink()


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_permissions_are_kept(save, old, mode):
    old.chmod(mode)
    save(old)
    assert stat.S_IMODE(old.stat().st_mode) == mode


def test_a_new_file_has_the_usual_permissions(save, old):
    save("new.png")
    assert Path("new.png").stat().st_mode == old.stat().st_mode


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("cause", ["it is read-only", "its folder cannot be written to"])
def test_what_may_not_be_written_is_refused(command, cause, monkeypatch, capsys):
    output = command.split()[-1]
    Path(output).write_bytes(OLD)
    allowed = os.path.isfile if "folder" in cause else os.path.isdir
    monkeypatch.setattr(os, "access", lambda path, mode: allowed(path))  # chmod would not stop root
    assert main(command.split()) == 2
    assert f"{output}: {cause}" in capsys.readouterr().err
    assert Path(output).read_bytes() == OLD


@posix_only
def test_an_image_goes_down_a_pipe_without_replacing_it():
    os.mkfifo("pipe.png")
    with open(os.open("pipe.png", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        assert main(["render", "cave.txt", "-o", "pipe.png"]) == 0
        assert pipe.read().startswith(b"\x89PNG")
    assert Path("pipe.png").is_fifo()


@pytest.mark.skipif(os.name != "nt", reason="other systems can replace a file that is open")
def test_a_file_that_another_program_has_open_is_left_whole(save, old):
    before = folder_contents()
    with old.open("rb"), pytest.raises(PermissionError, match=r"out\.png"):
        save(old)
    assert folder_contents() == before
