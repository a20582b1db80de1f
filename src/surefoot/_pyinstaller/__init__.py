"""Tells PyInstaller what the compiled modules import, which it cannot see for itself."""

import ast
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def hook_dirs() -> list[str]:
    return [str(Path(__file__).parent)]


def hidden_imports(for_arcade: bool = False) -> list[str]:
    """Each extension module, and all that the source installed beside it imports.

    Those of `surefoot.arcade` are kept apart, or every game would be frozen with Arcade in it.
    """
    names: set[str] = set()
    for suffix in EXTENSION_SUFFIXES:
        for extension in PACKAGE.rglob(f"*{suffix}"):
            if extension.is_relative_to(PACKAGE / "arcade") != for_arcade:
                continue
            source = extension.with_name(extension.name.partition(".")[0] + ".py")
            names.add(".".join(source.relative_to(PACKAGE.parent).with_suffix("").parts))
            for node in ast.walk(ast.parse(source.read_bytes() if source.exists() else "")):
                if isinstance(node, ast.Import):
                    names.update(alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and node.module:
                    names.add(node.module)
    return sorted(names)


def data_files() -> list[tuple[str, str]]:
    """The levels that ship in the package."""
    levels = [path for pattern in ("*.txt", "*.tmx", "*.tsx", "*.world") for path in PACKAGE.rglob(pattern)]
    return [(str(path), str(path.parent.relative_to(PACKAGE.parent))) for path in levels]
