import asyncio
import sys

from tests.bench.crowd import crowds
from tests.bench.figures import computers, late_move, puzzles, standings
from tests.bench.holds import holds
from tests.bench.mornings import mornings
from tests.bench.wire import (
    flood,
    floor,
    languages,
    long_chain,
    long_game,
    overload,
    resume,
    servers,
)

PARTS = {
    part.__name__: part
    for part in (
        floor,
        languages,
        long_game,
        long_chain,
        late_move,
        overload,
        flood,
        servers,
        resume,
        mornings,
        computers,
        puzzles,
        standings,
        holds,
        crowds,
    )
}

for name in sys.argv[1:] or PARTS:
    print(f"{name}: {PARTS[name].__doc__}", flush=True)
    asyncio.run(PARTS[name]())
