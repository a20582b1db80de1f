"""Tables for the terminal and for docs/performance.md."""

import argparse
import shutil
import sys
from pathlib import Path

PAGE = Path(__file__).resolve().parents[1] / "docs" / "performance.md"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--arcade-python", type=_program, default=sys.executable, help="a Python with Arcade")
    parser.add_argument("--write-docs", action="store_true", help="put the results in docs/performance.md")


def _program(path: str) -> str:
    if shutil.which(path) is None:
        raise argparse.ArgumentTypeError(
            f"{path} is not a program; give the `python` of Arcade's environment"
        )
    return path


def markdown(headings: list[str], rows: list[list[str]]) -> str:
    """A table, padded so that it also reads as plain text."""
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    lines = [headings, ["-" * width for width in widths], *rows]
    return "\n".join("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)


def speed_ratio(ours: float, theirs: float, is_cost: bool = False) -> str:
    """Two costs, as how fast ours is or else as how costly."""
    ratio = ours / theirs if is_cost else theirs / ours
    return f"{ratio:.{2 if ratio < 1 else 1}f}x {'the cost' if is_cost else 'as fast'}"


def write_section(name: str, text: str) -> None:
    """Replace what stands between <!-- name --> and <!-- /name --> on the page."""
    start, end = f"<!-- {name} -->", f"<!-- /{name} -->"
    before, _, rest = PAGE.read_text(encoding="utf-8").partition(start)
    _, found, after = rest.partition(end)
    if not found:
        raise SystemExit(f"{PAGE} has no place for the table; add {start} and {end} to it")
    PAGE.write_text(f"{before}{start}\n\n{text}\n\n{end}{after}", encoding="utf-8")
