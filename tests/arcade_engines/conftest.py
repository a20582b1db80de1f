import importlib.util

import pytest

collect_ignore_glob = [] if importlib.util.find_spec("arcade") else ["test_*.py"]


@pytest.fixture(params=[False, True], ids=["unhashed", "hashed"])
def hashed(request):
    return request.param
