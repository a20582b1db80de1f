"""Compile the hot modules with mypyc. With no C compiler, or with SUREFOOT_PURE=1, install them as they are."""

import os
import runpy
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext

HOT = [
    "core/*/*.py",
    "model/checks.py",
    "api/*.py",
    "movers/*.py",
    "movers/chasing/*/*.py",
    "arcade/*/*.py",
    "game/stock/rules.py",
    "game/own/saving.py",
    "game/checking/*/*.py",
]
# An editable install is not among these: a stale extension beside its source would shadow it.
BUILDING = {"bdist_wheel", "build", "build_ext", "install"}
# The engine is one C file, so that its functions can be inlined. With these, GCC still shares out the work.
ON_EVERY_CORE = ["-flto=auto", "-flto-partition=balanced"]


def has_compiler():
    """Whether C can be compiled against this Python at all. Any later failure is an error, and stops the install."""
    if sys.implementation.name != "cpython" or not Path(sysconfig.get_path("include"), "Python.h").exists():
        return False
    if os.name == "nt":
        from distutils import ccompiler  # setuptools provides it

        try:
            ccompiler.new_compiler().initialize()
        except Exception:  # its class differs between versions of setuptools
            return False
        return True
    return can_build("-c")


def can_build(*flags):
    """Whether GCC or Clang takes these flags."""
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "probe.c").write_text("int probe;\n")
        try:
            return (
                subprocess.run([*compiler, *flags, "probe.c"], cwd=folder, capture_output=True).returncode
                == 0
            )
        except OSError:
            return False


def compiled_modules():
    from mypyc.build import mypycify

    paths = [path for pattern in HOT for path in sorted(Path("src/surefoot").glob(pattern))]
    modules = [path.as_posix() for path in paths if path.name != "__init__.py"]
    options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    extensions = mypycify([*options, *modules], group_name="surefoot._native", opt_level="2", debug_level="0")

    tool = runpy.run_path("build_support/docstrings.py")
    docstrings = tool["read_docstrings"](modules)
    written = [source for extension in extensions for source in extension.sources if "__native" in source]
    repair = runpy.run_path("build_support/repairs.py")["repair"]
    added = sum(tool["add_docstrings"](source, docstrings) for source in written)
    if not sum(repair(source) for source in written) or not added:
        raise SystemExit("this mypyc writes C that build_support does not know; use the pinned version")
    for extension in extensions:
        if os.name != "nt" and any(source in written for source in extension.sources):
            tune(extension, written)
        # Fusing a multiply and an add changes a float's last bit, and only some processors do it.
        exact = "/fp:precise" if os.name == "nt" else "-ffp-contract=off"
        extension.extra_compile_args = [*(a for a in extension.extra_compile_args if a != "-Werror"), exact]
    return extensions


def tune(extension, written):
    """For GCC and Clang: faster code, sooner."""
    for source in written:
        runpy.run_path("build_support/effort.py")["mark_rare"](source)
        runpy.run_path("build_support/fetching.py")["fetch_early"](source)
    flags = ["-include", "build_support/hints.h", "-include", "build_support/fetching.h"]
    # Looking for misleading indentation in so long a file would take longer than compiling it.
    flags.append("-Wno-misleading-indentation")
    if can_build("-shared", "-fPIC", *ON_EVERY_CORE):
        flags += ON_EVERY_CORE
        extension.extra_link_args = [*extension.extra_link_args, *ON_EVERY_CORE, "-O2", "-ffp-contract=off"]
    extension.extra_compile_args = [*extension.extra_compile_args, *flags]


class BuildWithStubs(build_ext):
    """An editor prefers an extension to its source, and finds no types in it. It prefers a stub to both."""

    def run(self):
        super().run()
        for extension in self.extensions:
            source = Path("src", *extension.name.split(".")).with_suffix(".py")
            if source.exists():
                shutil.copyfile(
                    source, Path(self.get_ext_fullpath(extension.name)).with_name(f"{source.stem}.pyi")
                )


wanted = os.environ.get("SUREFOOT_PURE", "0") in ("", "0") and BUILDING.intersection(sys.argv)
if wanted and not has_compiler():
    print("surefoot: found no C compiler with Python's headers, so installing uncompiled", file=sys.stderr)
    wanted = False
setup(ext_modules=compiled_modules() if wanted else [], cmdclass={"build_ext": BuildWithStubs})
