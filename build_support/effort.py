"""Spare the C compiler from optimising code that runs once or hardly ever, which is a third of what mypyc writes."""

import re
from pathlib import Path

DEFINITION = re.compile(r"^(?:static )?[\w *]+?[ *\n](\w+)\([^;{}]*\)\s*\{$", re.M)
RUNS_ON_IMPORT = re.compile(r"CPy(Exec|Init|GlobalsInit)|.*(__top_level__|_vtable_setup)$")
# The way in from Python to a plain function, or to glue. Compiled callers go direct.
WRAPPER = re.compile(r"CPyPy_(?:\w+_glue|\w+?___(?:_?[a-z]\w*))$")
PUBLIC_METHOD = re.compile(r"CPyPy_\w+?___[A-Z]\w*(?<!_glue)$")


def is_rare(name):
    return bool(RUNS_ON_IMPORT.match(name) or (WRAPPER.match(name) and not PUBLIC_METHOD.match(name)))


def mark_rare(c_file):
    """`hints.h` says what the mark means."""
    source = Path(c_file).read_text(encoding="utf-8")
    marked = DEFINITION.sub(lambda found: f"RARE {found[0]}" if is_rare(found[1]) else found[0], source)
    Path(c_file).write_text(marked, encoding="utf-8")
