"""Delete each line that invalidates a cache, one at a time, and see that the tests of the caches notice.

Run it with an uncompiled install, after changing a cache. Arguments pick the files whose lines are tried.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
INVALIDATION = re.compile(
    r"^( +)(?:(?:close_lanes?(?:_near)?|end_calm|forget_who_is_near|forget_terrain_near|look_out)\(.*\)"
    r"|(?!self\.)[\w.]+\.(?:is_steady = False|near_edition = -1|jumps \+= 1)).*$",
    re.M,
)
TESTS = ["tests/core/test_stale_caches.py", "tests/core/test_lane_ends.py", "tests/core/test_caches.py"]


def is_noticed(source):
    command = [sys.executable, "-B", "-m", "pytest", "-qx", "-p", "no:cacheprovider", *TESTS]
    run = subprocess.run(
        command, cwd=ROOT, env={**os.environ, "PYTHONPATH": str(source)}, capture_output=True
    )
    return run.returncode == pytest.ExitCode.TESTS_FAILED


def main(names):
    unnoticed = 0
    with tempfile.TemporaryDirectory() as folder:
        source = shutil.copytree(ROOT / "src", Path(folder, "src"), ignore=shutil.ignore_patterns("*.pyc"))
        if is_noticed(source):
            sys.exit("the tests fail with nothing deleted")
        for path in sorted(source.rglob("*.py")):
            text = path.read_text("utf-8")
            for found in INVALIDATION.finditer(text) if not names or path.name in names else ():
                path.write_text(f"{text[: found.start()]}{found[1]}pass{text[found.end() :]}", "utf-8")
                noticed = is_noticed(source)
                path.write_text(text, "utf-8")
                unnoticed += not noticed
                line = text.count("\n", 0, found.start()) + 1
                print(
                    "noticed  " if noticed else "UNNOTICED",
                    f"{path.name}:{line}",
                    found[0].strip(),
                    flush=True,
                )
    sys.exit(unnoticed > 0)


if __name__ == "__main__":
    main(sys.argv[1:])
