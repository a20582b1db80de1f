"""Reads a level's file and those that it refers to."""

import codecs
import os
import re
import stat
from contextlib import suppress
from pathlib import Path

from surefoot.formats.reading.limits import Budget
from surefoot.formats.reading.names import counted, plain, quoted
from surefoot.model.errors import LevelError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_REMOTE = re.compile("//|[a-zA-Z][a-zA-Z0-9+.-]+://")  # a network share or a URL
_ROOTED = re.compile(r"[/\\]|[a-zA-Z][a-zA-Z0-9+.-]*:|:/")  # an absolute path on any system, or a URL


class Reading:
    """One load: what it has used of the limits, and what it has to tell."""

    def __init__(self) -> None:
        self.budget = Budget()
        self.paths: dict[str, None] = {}  # each file and folder that it has looked at, or for
        self.uses_images = False  # for collision
        self._notes: list[str] = []
        self._images: dict[tuple[str, str], str] = {}
        self._missing_images: list[str] = []

    @property
    def notes(self) -> list[str]:
        missing = self._missing_images
        if not missing:
            return list(self._notes)
        more = f" and {counted(len(missing) - 1, 'more image')}" if len(missing) > 1 else ""
        comfort = "" if self.uses_images else "; collision does not need images"
        return [*self._notes, f"cannot find {quoted(missing[0])}{more}{comfort}"]

    def note(self, text: str) -> None:
        self._notes.append(text)

    def text(self, path: str) -> str:
        self.paths[path] = None
        try:
            status = os.stat(path)
            if not stat.S_ISREG(status.st_mode):
                kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
                raise LevelError(f"it is {kind}, not a file")
            self.budget.file_bytes(status.st_size)
            with open(path, "rb") as file:
                data = file.read(status.st_size)
        except FileNotFoundError:
            raise LevelError(f"there is no such file (looked for {plain(Path(path).absolute())})") from None
        except OSError as error:
            raise LevelError(f"it cannot be read: {plain(error.strerror)}") from None
        except LevelError:
            raise
        except ValueError:
            raise LevelError("that is not a valid file name") from None
        return _decode(data)

    def files_beside(self, path: str) -> list[str]:
        """The names of those in its folder."""
        folder = os.path.dirname(path)
        self.paths[folder] = None
        try:
            with os.scandir(folder) as entries:
                return sorted(entry.name for entry in entries if entry.is_file())
        except OSError as error:
            raise LevelError(f"its folder cannot be listed: {plain(error.strerror)}") from None

    def image(self, owner: str, reference: str) -> str:
        """The path of an image that the file `owner` names, or "" if it names none on this computer."""
        if reference and (owner, reference) not in self._images:
            path = "" if _is_remote(reference) else beside(owner, reference)
            self._images[owner, reference] = path
            self.paths[path] = None
            if not os.path.isfile(path):
                self._missing_images.append(reference)
        return self._images.get((owner, reference), "")


def _is_remote(reference: str) -> bool:
    return _REMOTE.match(reference.replace("\\", "/")) is not None


def absolute(path: str) -> str:
    """Where the file is. After a link, `..` is the parent of what it links to, which `abspath` gets wrong.

    If nothing is there, `..` cancels the name before it, as it does for Tiled.
    """
    if ".." in path and os.path.exists(path):
        folder, name = os.path.split(path)
        path = os.path.join(os.path.realpath(folder), name)
    return os.path.abspath(path)


def beside(owner: str, reference: str) -> str:
    """The absolute path of a file that the file `owner` refers to."""
    if _is_remote(reference):
        raise LevelError("levels are never read from the network; copy the file beside the level")
    return absolute(os.path.join(os.path.dirname(owner), reference.replace("\\", "/")))


def rebased(reference: str, holder: str, new_holder: str) -> str:
    """What the file `new_holder` would call the file that `holder` calls `reference`."""
    folder, new_folder = os.path.dirname(holder), os.path.dirname(new_holder)
    if folder == new_folder or not reference or _ROOTED.match(reference):
        return reference
    target = os.path.join(folder, reference.replace("\\", "/"))
    with suppress(ValueError, OSError):  # it is on another drive, or is no file's name
        path, real = os.path.relpath(target, new_folder), os.path.realpath(target)
        if os.path.realpath(os.path.join(new_folder, path)) != real:  # `..` left a linked folder
            path = os.path.relpath(real, os.path.realpath(new_folder))
        target = path
    return target.replace(os.sep, "/")


def _telltale_encoding(data: bytes) -> str | None:
    """The encoding that its first bytes give away, if any."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark has its zeros all at even places, or all at odd.
    even, odd = 0 in data[0:64:2], 0 in data[1:64:2]
    if even == odd or len(data) % 2:
        return None
    return "utf-16-le" if odd else "utf-16-be"


def _decode(data: bytes) -> str:
    encoding = _telltale_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding is not None:
            raise LevelError(f"byte {error.start}: not valid {encoding}; it may be cut off") from None
        text = data.decode("cp1252", "replace")
    if "\0" in text:
        raise LevelError("it is not text, so not a Tiled, LDtk, text or CSV level")
    return text.lstrip("\ufeff").rstrip("\x1a")  # DOS editors end a file with Ctrl-Z
