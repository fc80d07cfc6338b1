"""The one loop that tries something again until it works."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from itertools import chain, repeat
from typing import TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")


async def keep_trying(
    attempt: Callable[[], Awaitable[T]],
    problem: str,
    is_passing: Callable[[Exception], bool],
    sleep: Callable[[float], Awaitable[object]],
    waits: Sequence[float] = (30,),
) -> T:
    """Give the result of the first attempt that works, or raise an error that will not pass.

    `waits` has the seconds between the attempts, and its last one is repeated. The log is told of
    the `problem` once for each new error.
    """
    pauses, logged = chain(waits, repeat(waits[-1])), ""
    while True:
        try:
            return await attempt()
        except Exception as error:
            if not is_passing(error):
                raise
            if repr(error) != logged:
                log.warning("%s, and will try again: %s", problem, logged := repr(error))
        await sleep(next(pauses))
