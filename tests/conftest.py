import gc
from collections import defaultdict
from zlib import crc32

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run a sample of each file's tests")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        chosen = quick_sample(items)
        config.hook.pytest_deselected(items=[item for item in items if item not in chosen])
        items[:] = [item for item in items if item in chosen]


def quick_sample(items):
    """The first test of each file and a fifth of the others, each in its first case only.

    A test is chosen by a checksum of its name, so adding or moving others changes nothing.
    Each wire test starts a process, so only the first of each file is taken.
    """
    files = defaultdict(dict)
    for item in items:
        if not item.get_closest_marker("slow"):
            files[item.path].setdefault(item.originalname, item)
    chosen = {next(iter(tests.values())) for tests in files.values()}
    for path, tests in files.items():
        if path.parent.name != "wire":
            chosen.update(item for name, item in tests.items() if crc32(name.encode()) % 5 == 0)
    return chosen


def pytest_collection_finish():
    """Keep the collector from walking every module and every collected test again and again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)
