"""What a host can watch with Prometheus. It holds no ids and no words."""

import asyncio
import time
from collections.abc import Iterable

from referee.chain import Fault
from referee.play.events import Accepted, Event, Pardoned, Slipped

LAG_EVERY = 0.25
_SECONDS = (0.001, 0.005, 0.025, 0.1, 0.5, 2, 10, 60)


class Metrics:
    """The counters. Without a metrics port there are none, and the library is never loaded."""

    def __init__(self, address: str, port: int) -> None:
        """This starts a server in a thread of its own, or raises an OSError."""
        import prometheus_client as client

        def counter(name: str, help: str, *labels: str) -> client.Counter:
            return client.Counter(f"wordchain_{name}", help, labels, registry=registry)

        def histogram(name: str, help: str) -> client.Histogram:
            return client.Histogram(f"wordchain_{name}", help, buckets=_SECONDS, registry=registry)

        registry = client.CollectorRegistry()
        client.disable_created_metrics()  # type: ignore[no-untyped-call]
        self.open_games = client.Gauge(
            "wordchain_open_games", "Lobbies, games and chains", registry=registry
        )
        self._words = counter("words", "Words that counted")
        self._verdicts = counter("verdicts", "Mistakes that were called", "fault")
        self._pardons = counter("pardons", "Verdicts that were pardoned as chat")
        self.requests = counter("requests", "Requests to Discord, but for answers to interactions")
        self.rate_limits = counter("rate_limits", "Requests that were answered with 429")
        self.gate_wait = histogram("gate_wait_seconds", "How long a request waited for the budget")
        self._loop_lag = histogram("loop_lag_seconds", "How late the event loop woke a timer")
        for fault in set(Fault) - {Fault.DEAD_END}:  # The bot calls no mistake for that one.
            self._verdicts.labels(fault.value)
        client.start_http_server(port, address, registry)

    def count(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Accepted):
                self._words.inc()
            elif isinstance(event, Slipped):
                self._verdicts.labels(event.fault.value).inc()
            elif isinstance(event, Pardoned):
                self._pardons.inc()

    async def watch_the_loop(self) -> None:
        while True:
            due = time.monotonic() + LAG_EVERY
            await asyncio.sleep(LAG_EVERY)
            self._loop_lag.observe(max(time.monotonic() - due, 0))
