"""Runs the benchmarks that only print, and puts what they print in docs/performance.md."""

import argparse
import subprocess
import sys
from pathlib import Path

from report import write_section

import surefoot as sf

NAMES = [
    "game",
    "growth",
    "drawing",
    "loading",
    "rooms",
    "rollback",
    "pushing",
    "checking",
    "chasing",
    "instructions",
]
WITH_ARCADE = ["porting"]  # run only by name, from Arcade's environment


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        help=f"some of {', '.join(NAMES)}, which are the default; or {', '.join(WITH_ARCADE)}",
    )
    names = parser.parse_args().names or NAMES
    if not set(names) <= {*NAMES, *WITH_ARCADE}:
        parser.error(f"the benchmarks are {', '.join(NAMES + WITH_ARCADE)}")
    if not sf.COMPILED:
        parser.error("the page is about the compiled build: pip install . first")
    for name in names:
        script = Path(__file__).with_name(f"{name}.py")
        output = subprocess.check_output([sys.executable, "-X", "utf8", script], encoding="utf-8")
        lines = [line for line in output.splitlines() if not line.startswith("pygame")]  # its greeting
        text = "\n".join(lines).strip()
        print(text)
        if any(line.startswith("Skipped") for line in lines):
            raise SystemExit(f"The figures for {name} were left alone, since a peer was skipped.")
        has_table = any(line.startswith("|") for line in lines)
        write_section(name, text if has_table else f"```text\n{text}\n```")


if __name__ == "__main__":
    main()
