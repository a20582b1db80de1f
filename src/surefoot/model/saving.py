"""How every file is saved: whole, or not at all."""

import errno
import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path


def real_path(path: str | os.PathLike[str]) -> Path:
    """Where links lead. `Path.resolve` would raise `RuntimeError` for a loop of them."""
    return Path(os.path.realpath(path))


def require_folder(file: Path) -> None:
    if not file.parent.is_dir():
        raise ValueError(f"{file}: there is no folder {file.parent} to save it in; make it first")


def require_writable(path: str | os.PathLike[str]) -> None:
    """Raises `PermissionError`. Replacing a file needs its folder, and would ignore its being read-only."""
    if os.path.exists(path) and not os.access(path, os.W_OK):
        problem = "it is read-only; allow writing to it, or give another name"
    elif not _is_special(path) and not os.access(real_path(path).parent, os.W_OK):
        problem = "its folder cannot be written to; save it somewhere else"
    else:
        return
    raise PermissionError(errno.EACCES, problem, os.fspath(path))


def save_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    """Whatever goes wrong, the file is either as it was or all of `content`, and the `OSError` names `path`.

    A link is followed, and stays a link. A file that is replaced keeps its permissions.
    """
    try:
        require_writable(path)
        if _is_special(path):
            Path(path).write_bytes(content)
        else:
            _replace(real_path(path), content)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None


def _is_special(path: str | os.PathLike[str]) -> bool:
    """A pipe or a device has no contents to lose, and must never be replaced by a file."""
    try:
        return not stat.S_ISREG(os.stat(path).st_mode)
    except FileNotFoundError:
        return False


def _replace(file: Path, content: bytes) -> None:
    draft = file.with_name(f".{os.urandom(6).hex()}.tmp")  # `tempfile` would make it private to its owner
    try:
        with draft.open("xb") as stream:
            with suppress(OSError):  # there is no old file, or the disk keeps no permissions
                shutil.copymode(file, draft)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, file)
    finally:
        with suppress(OSError):
            draft.unlink()
