"""Counts the instructions in a body-step, and how many are CPython's own. It needs Valgrind.

A count does not vary from run to run as a time does, so it also shows whether a small change helped.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from contenders import CONTENDERS, TICKS
from peers import load
from report import markdown

USUAL = ["step", "array", "read", "move", "move-alone", "hand", "batch-array"]
OBJECT = re.compile(r"(c?ob)=\((\d+)\) ?(.*)")


def walk(name: str, ticks: int) -> None:
    contender = CONTENDERS[name]
    walkers = load(f"walkers.{contender.walkers}")(contender.scene())
    for _ in range(ticks):
        walkers.tick()
    os._exit(0)  # tidying up would cost more after a longer run


def by_library(profile: Path) -> Counter[str]:
    """The instructions that each shared library ran itself, from a Callgrind file."""
    counts: Counter[str] = Counter()
    names: dict[str, str] = {}
    library, is_call = "", False
    for line in profile.read_text(encoding="utf-8").splitlines():
        if found := OBJECT.match(line):
            name = names.setdefault(found[2], Path(found[3]).name)
            library = name if found[1] == "ob" else library
        elif re.match(r"[\d+*-]\S* \d+$", line) and not is_call:  # a call's cost is counted where it runs
            counts[library] += int(line.split()[1])
        is_call = line.startswith("calls=")
    return counts


def count(name: str, ticks: int) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        profile = Path(folder, "profile")
        valgrind = ["valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={profile}"]
        subprocess.run(
            [*valgrind, sys.executable, __file__, name, "--walk", str(ticks)],
            env={**os.environ, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        return by_library(profile)


def row(name: str) -> list[str]:
    counts = count(name, TICKS)
    counts.subtract(count(name, 0))
    steps = TICKS * len(CONTENDERS[name].scene().starts)
    in_python = sum(
        amount for library, amount in counts.items() if library.startswith(("python", "libpython"))
    )
    return [CONTENDERS[name].label, f"{counts.total() / steps:,.0f}", f"{in_python / steps:,.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=USUAL, help="which contenders (default: %(default)s)")
    parser.add_argument("--walk", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    known = [name for name, contender in CONTENDERS.items() if not contender.process]
    if not set(options.names) <= set(known):
        parser.error(f"the contenders are {', '.join(known)}")
    if options.walk is not None:
        walk(options.names[0], options.walk)
    if not shutil.which("valgrind"):
        parser.error("this needs Valgrind; install it with your system's package manager")
    headings = ["Contender", "Instructions", "Of those, in CPython"]
    print(markdown(headings, [row(name) for name in options.names]))


if __name__ == "__main__":
    main()
