"""Heavy computing, in a short-lived process.

A thread would compete with the games for the interpreter, and the bot would keep its memory.
"""

import asyncio
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import PIPE, Popen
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
        command, folder = [sys.executable, "-c", _PROGRAM], Path(__file__).parents[2]
        with Popen(command, stdin=PIPE, stdout=PIPE, cwd=folder) as process:
            assert process.stdin
            try:
                # Pickling in memory would copy a whole file, and the games would wait for that.
                pickle.dump((function, arguments, raises), process.stdin)
                output = process.communicate(timeout=LONGEST)[0]
            finally:
                process.kill()
        result: T
        result, error = pickle.loads(output)
        if error:
            raise error
        return result

    return await asyncio.get_running_loop().run_in_executor(_one_at_a_time, call)
