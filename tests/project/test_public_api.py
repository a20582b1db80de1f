"""The public names are frozen. After adding one, run this file as a script to list it.

A signature that gains a keyword is listed again, so no line of the list ever changes.
"""

import dataclasses
import importlib.util
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import surefoot as sf

LISTING = Path(__file__).parents[1] / "public_api.txt"
HAS_ARCADE = importlib.util.find_spec("arcade") is not None


def signature(function):
    """Names, kinds and which have defaults: all that a call depends on, and alike in both builds."""
    parameters = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...)
        for p in inspect.signature(function).parameters.values()
        if p.name != "self" and not p.name.startswith("_")
    ]
    return str(inspect.Signature(parameters)).replace("Ellipsis", "...")


def members(cls):
    """Its methods and properties. Plain attributes are on the class only when it is compiled."""
    for name in dir(cls):
        owner = next(base for base in cls.__mro__ if name in vars(base))
        is_ours = owner.__module__.startswith("surefoot") and not name.startswith("_")
        if is_ours and name not in getattr(cls, "__mypyc_attrs__", ()):
            member = getattr(cls, name)
            if inspect.isroutine(member) or hasattr(member, "__get__"):
                yield name, member


def public():
    from surefoot import abilities, view

    optional = [importlib.import_module("surefoot.arcade")] if HAS_ARCADE else []
    for module in (sf, abilities, view, *optional):
        for name in sorted(module.__all__):
            thing = getattr(module, name)
            yield f"{module.__name__}.{name}", thing
            if inspect.isclass(thing):
                yield from ((f"{module.__name__}.{name}.{member}", it) for member, it in members(thing))
                if dataclasses.is_dataclass(thing):
                    fields = [field.name for field in dataclasses.fields(thing) if field.name[0] != "_"]
                    yield from ((f"{module.__name__}.{name}.{field}", None) for field in fields)


def listing():
    made_by_the_library = (sf.Cell, sf.Contact, sf.Hit, sf.Level, sf.LevelError, sf.Shape, sf.Snapshot)
    for name, thing in public():
        is_called = callable(thing) and thing not in (*made_by_the_library, sf.Replay, sf.Report)
        yield name + (signature(thing) if is_called else "")


def extends(line, older):
    """Whether a signature is an older one, with only optional keywords added."""
    start = older.removesuffix(")")
    return line.startswith(start) and re.fullmatch(
        r"(, \*)?(, \w+=\.\.\.)+(, \*\*\w+)?\)", line[len(start) :]
    )


def test_the_public_names_and_signatures_are_as_listed():
    pytest.importorskip("pygame")
    today, listed = list(listing()), LISTING.read_text().splitlines()
    listed = [line for line in listed if HAS_ARCADE or not line.startswith("surefoot.arcade.")]
    assert [line for line in today if line not in listed] == []
    assert [old for old in listed if old not in today and not any(extends(it, old) for it in today)] == []


def test_everything_public_has_a_docstring():
    pytest.importorskip("pygame")
    described = [(name, it) for name, it in public() if callable(it) or inspect.isdatadescriptor(it)]
    assert [name for name, thing in described if not thing.__doc__] == []


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("world.ra", "raycast"),
        ("world.add(0, 0, 8, 8).on_f", "on_floor"),
        ("sf.Platformer(body).body.led", "ledge_ahead"),
        ("world.step()[0].from_", "from_above"),
        ("body.move(1, 1, sli", "slide="),
    ],
)
def test_an_editor_completes_names(typed, offered, tmp_path, monkeypatch):
    jedi = pytest.importorskip("jedi")
    monkeypatch.setattr(jedi.settings, "cache_directory", str(tmp_path))
    code = f"import surefoot as sf\nworld = sf.World()\nbody = world.add(0, 0, 8, 8)\n{typed}"
    script = jedi.Script(code, project=jedi.Project(tmp_path), environment=jedi.InterpreterEnvironment())
    assert offered in [completion.name for completion in script.complete()]


@pytest.mark.parametrize("library", ["pygame", "arcade"])
def test_importing_surefoot_does_not_import(library):
    code = f"import sys, surefoot; sys.exit({library!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_without_arcade_its_engines_say_how_to_install_it():
    code = "import sys; sys.modules['arcade'] = None; import surefoot.arcade"
    assert (
        "pip install" in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    )


if __name__ == "__main__":
    older = LISTING.read_text().splitlines()
    lines = [it for line in listing() for it in [*(old for old in older if extends(line, old)), line]]
    if not HAS_ARCADE:
        lines += [old for old in older if old.startswith("surefoot.arcade.")]
    LISTING.write_text("".join(line + "\n" for line in lines))
