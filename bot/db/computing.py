"""Heavy computing, in a short-lived process.

A thread would compete with the games for the interpreter, and the bot would keep its memory.
"""

import asyncio
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import check_output
from typing import TypeVar

T = TypeVar("T")

LONGEST = 600
# This is no module, so that the process imports only what its function needs.
_PROGRAM = """
import pickle, sys
function, arguments, expected = pickle.load(sys.stdin.buffer)
try:
    outcome = function(*arguments), None
except expected as error:
    outcome = None, error
pickle.dump(outcome, sys.stdout.buffer)
"""
_one_at_a_time = ThreadPoolExecutor(1, "compute")


async def compute(function: Callable[..., T], *arguments: object, raises: type[Exception]) -> T:
    """Call a module's function. What it takes, what it gives and what it `raises` are pickled."""

    def call() -> T:
        output = check_output(
            [sys.executable, "-c", _PROGRAM],
            input=pickle.dumps((function, arguments, raises)),
            cwd=Path(__file__).parents[2],
            timeout=LONGEST,
        )
        result: T
        result, error = pickle.loads(output)
        if error:
            raise error
        return result

    return await asyncio.get_running_loop().run_in_executor(_one_at_a_time, call)
