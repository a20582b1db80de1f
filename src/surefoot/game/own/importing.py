"""Find a game in the file that the user has named, as in `--game cavern.py:Cavern`."""

import sys
from contextlib import suppress
from contextvars import ContextVar
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType

from surefoot.game.own.protocol import MakeGame

_importing = ContextVar("importing", default=False)


class _StartsToPlay(BaseException):
    """Not an `Exception`, so that the file's own handlers let it by."""


def stop_if_importing() -> None:
    """A file that ends with `view.run(Cavern)` has defined its game by then, and must open no window."""
    if _importing.get():
        raise _StartsToPlay


def split_game_name(text: str) -> tuple[Path, str]:
    path, _, name = text.rpartition(":")  # from the right, past any drive letter
    if not path or not name.strip().isidentifier():
        raise ValueError(
            f"{text}: --game takes FILE.py:NAME, the name of a class in it, as in cavern.py:Cavern"
        )
    return Path(path), name.strip()


def import_game(text: str) -> MakeGame:
    file, name = split_game_name(text)
    if not file.is_file():
        raise ValueError(f"{file}: there is no such file; --game takes the path of your game's .py file")
    members = vars(_run(file))
    make_game: MakeGame | None = members.get(name)
    if not callable(make_game):
        games = [it for it, kind in members.items() if isinstance(kind, type) and hasattr(kind, "tick")]
        remedy = f"try {' or '.join(games)}" if games else "name a class, or a function that makes the game"
        raise ValueError(f"{file}: it defines no class or function {name}; {remedy}")
    return make_game


def _run(file: Path) -> ModuleType:
    """As `import` would from the file's folder, so its neighbours are found, and can import it in turn."""
    is_free = file.stem.isidentifier() and file.stem not in (*sys.modules, *sys.stdlib_module_names)
    name = file.stem if is_free else "surefoot_own_game"
    loader = SourceFileLoader(name, str(file.resolve()))
    spec = spec_from_loader(name, loader)
    assert spec is not None
    sys.modules[name] = module = module_from_spec(spec)
    sys.path.insert(0, str(file.resolve().parent))
    arguments, sys.argv = sys.argv, [str(file)]  # ours are not for it to read
    token = _importing.set(True)
    try:
        with suppress(_StartsToPlay):
            loader.exec_module(module)
    finally:
        _importing.reset(token)
        sys.argv = arguments
    return module
