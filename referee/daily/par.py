"""Finds the shortest routes through some stops."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise, permutations

from referee.languages.language import Language, Starts

Words = tuple[str, ...]
# The two nodes that a bridge joins. Bridges that can stand in for each other have the same edge.
Edge = tuple[int, int]


def letters_in(*words: str) -> int:
    return len("".join(words).replace(" ", ""))


class Bridges:
    """The words that may join stops, as a graph.

    A node is what a word can ask of the next one, such as an A. Each word is an edge from the nodes
    that it answers to the node that it asks for, so `ask` leads from A to K.
    """

    def __init__(self, language: Language, words: Iterable[str]) -> None:
        nodes: dict[Starts, int] = {}
        self.node_after = {
            word: nodes.setdefault(language.starts(word, 1), len(nodes))
            for word in sorted(words, key=letters_in)
            if len(word) >= language.min_letters and not language.loses(word)
        }
        self._nodes_on: dict[str, list[int]] = defaultdict(list)
        for starts, node in nodes.items():
            for start in starts:
                self._nodes_on[start].append(node)
        self._start_lengths = sorted({len(start) for start in self._nodes_on})
        self._words_from: list[list[str]] = [[] for _ in nodes]
        self._edges_to: list[dict[int, int]] = [{} for _ in nodes]
        self._edges_from: list[dict[int, int]] = [{} for _ in nodes]
        for word, after in self.node_after.items():
            for before in self._answered_by(word):
                self._words_from[before].append(word)
                if before not in self._edges_to[after]:
                    letters = letters_in(word)
                    self._edges_to[after][before] = self._edges_from[before][after] = letters
        self._words_to = Counter(self.node_after.values())
        self._distances: dict[str, list[float]] = {}
        self._searches: dict[tuple[int, ...], list[float]] = {}

    def gap(self, word: str, stop: str) -> float:
        """The fewest letters that lead from a word to a stop."""
        if stop not in self._distances:
            # Stops that start alike share one search.
            if (nodes := tuple(self._answered_by(stop))) not in self._searches:
                self._searches[nodes] = self._search_back_from(nodes)
            self._distances[stop] = self._searches[nodes]
        return self._distances[stop][self.node_after[word]]

    def edges_between(self, word: str, stop: str) -> set[Edge]:
        """The edges of all the shortest ways from a word to a stop that it can reach."""
        if not self.gap(word, stop):
            return set()
        distances, edges, waiting = self._distances[stop], set(), {self.node_after[word]}
        while waiting:
            node = waiting.pop()
            for after, letters in self._edges_from[node].items():
                if letters + distances[after] == distances[node] and (node, after) not in edges:
                    edges.add((node, after))
                    waiting.add(after)
        return edges

    def traffic(self, edge: Edge) -> float:
        """An estimate of the share of all gaps that begin with this edge.

        The words that lead to a node are shared among its edges, by how many words may follow each.
        """
        before, after = edge
        ways_on = sum(len(self._words_from[node]) for node in self._edges_from[before])
        arrivals = self._words_to[before] / len(self.node_after)
        return arrivals * len(self._words_from[after]) / ways_on

    def bounds(self, stops: Words) -> dict[Words, float]:
        """For each order, the fewest letters that it would take if a word could be used twice."""
        gaps = {pair: self.gap(*pair) for pair in permutations(stops, 2)}
        return {order: sum(map(gaps.__getitem__, pairwise(order))) for order in permutations(stops)}

    def route(self, order: Words) -> Words | None:
        """A route in this order that meets its bound with no repeat, if there is one."""

        def extend(words: Words, stops: Words) -> Words | None:
            if not stops:
                return words
            if not (gap := self.gap(words[-1], stops[0])):
                return extend((*words, stops[0]), stops[1:])
            for word in self._words_from[self.node_after[words[-1]]]:
                if (letters := letters_in(word)) > gap:
                    break
                is_on_the_way = letters + self.gap(word, stops[0]) == gap
                is_free = word not in words and word not in order
                if is_on_the_way and is_free and (route := extend((*words, word), stops)):
                    return route
            return None

        return extend(order[:1], order[1:])

    def _answered_by(self, word: str) -> list[int]:
        return [node for n in self._start_lengths for node in self._nodes_on.get(word[:n], ())]

    def _search_back_from(self, nodes: Iterable[int]) -> list[float]:
        """Dijkstra's search, which gives each node's distance to the nearest of these."""
        distances = [math.inf] * len(self._edges_to)
        queue = sorted((0, node) for node in nodes)
        for _, node in queue:
            distances[node] = 0
        while queue:
            distance, node = heapq.heappop(queue)
            if distance == distances[node]:
                for before, letters in self._edges_to[node].items():
                    if distance + letters < distances[before]:
                        distances[before] = distance + letters
                        heapq.heappush(queue, (distance + letters, before))
        return distances
