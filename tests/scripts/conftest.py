"""The builders' own packages are not installed for the tests, so stand-ins let them be imported."""

import sys
from types import ModuleType

PACKAGES = """
anyascii pymorphy3 pymorphy3.tagset wordfreq
pypinyin pypinyin.constants pypinyin.contrib.tone_convert
"""


class Missing(ModuleType):
    """Anything can be imported from it. A test has to replace what its builder calls."""

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)

        def refuse(*args, **kwargs):
            raise RuntimeError(f"The tests have no {self.__name__}.{name}.")

        return refuse


for package in PACKAGES.split():
    sys.modules.setdefault(package, Missing(package))
