"""Where a replay may be saved: never over a level."""

import os
from pathlib import Path
from typing import Final

from surefoot.formats import load
from surefoot.game.replays.recording import FORMAT, MOST_BYTES
from surefoot.model.errors import LevelError
from surefoot.model.saving import require_folder, require_writable

LEVEL_SUFFIXES: Final = (".tmx", ".tmj", ".tsx", ".tsj", ".world", ".ldtk", ".ldtkl", ".csv", ".txt")


def check_replay_path(path: str | os.PathLike[str], level_path: str | None) -> None:
    """Refuse a bad path before the work is done."""
    file = Path(path)
    require_folder(file)
    if file.exists() and not file.is_file():
        raise ValueError(f"{file}: this is not a file; give a name such as run.json")
    if file.suffix.lower() == ".py" and file.exists():
        raise ValueError(f"{file}: this is a program; give the replay another name, such as run.json")
    if file.exists() and level_path and os.path.exists(level_path) and file.samefile(level_path):
        raise ValueError(f"{file}: this is the level itself; give the replay another name")
    if file.exists() and _holds_a_level(file):  # as after `play --record cave.tmx`
        raise ValueError(f"{file}: this looks like a level; give the replay another name, such as run.json")
    try:
        require_writable(file)
    except PermissionError as error:
        raise ValueError(f"{file}: {error.strerror}") from None


def _holds_a_level(file: Path) -> bool:
    """Loading is not test enough: a level may need `roles`, or have lost its tileset."""
    with file.open("rb") as stream:
        content = stream.read(MOST_BYTES)
    if not content or f'"{FORMAT}"'.encode() in content:
        return False
    if file.suffix.lower() in LEVEL_SUFFIXES or b'"layers"' in content:
        return True
    try:
        load(file)
    except LevelError:
        return False
    return True
