"""Put the macros of `fetching.h` in place of the calls that they stand in for."""

import re
from pathlib import Path

CALL = re.compile(r"= CPyDef_fetching___(fetch_\w+)\(")


def fetch_early(c_file):
    source = Path(c_file).read_text(encoding="utf-8")
    Path(c_file).write_text(CALL.sub(lambda found: f"= {found[1].upper()}(", source), encoding="utf-8")
