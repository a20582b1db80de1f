"""Reaching libraries that may be missing, or installed for another Python."""

import importlib
import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).resolve().parents[1] / "src"


class Missing(Exception):
    """A library is not installed."""


def load(name: str) -> Any:
    """The class or function at package.module.name."""
    module, kind = name.rsplit(".", 1)
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    try:
        return getattr(importlib.import_module(module), kind)
    except ImportError as error:
        remedy = "see --arcade-python" if error.name == "arcade" else "see benchmarks/requirements.txt"
        raise Missing(f"{error}; {remedy}") from None


def ask(python: str, script: str, *arguments: str) -> Any:
    """What the script gives to `answer`. It sees Surefoot's source tree, which is never compiled."""
    environment = os.environ | {"PYTHONPATH": str(SOURCE)}
    process = subprocess.run(
        [python, script, *arguments], env=environment, stdout=subprocess.PIPE, check=True
    )
    reply = json.loads(process.stdout.splitlines()[-1])
    if "missing" in reply:
        raise Missing(reply["missing"])
    return reply["result"]


def answer(work: Callable[[], object]) -> None:
    try:
        print(json.dumps({"result": work()}))
    except Missing as reason:
        print(json.dumps({"missing": str(reason)}))
