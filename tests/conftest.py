import os

import pytest

import surefoot

BUILD = "compiled" if surefoot.COMPILED else "pure"


def pytest_configure():
    expected = os.environ.get("SUREFOOT_EXPECT", BUILD)
    if expected != BUILD:
        raise pytest.UsageError(
            f"SUREFOOT_EXPECT is {expected}, but {surefoot.__file__} is the {BUILD} build"
        )


def pytest_report_header():
    return f"surefoot {surefoot.__version__}, {BUILD} build"
