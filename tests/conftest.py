import gc

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Keep the collector from walking every module and every collected test again and again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)
