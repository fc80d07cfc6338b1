"""Rules about the code's shape that import-linter cannot check."""

import ast

import pytest

from tests.paths import ROOT

ENGINES = ["bot/channel/engine", "bot/features/games/engine", "bot/features/endless/engine"]
RULES = ["referee/play", "referee/moves", "referee/game", "referee/endless"]
# An object may also fill in a copy of itself.
OWN = ("self", "cls", "other")


def writes_to_others(source):
    """The lines that assign to a field of another object."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            while isinstance(node, ast.Subscript):
                node = node.value
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) not in OWN:
                yield ast.unparse(node)


def test_the_check_finds_a_write_to_another_objects_field():
    source = "self.own = self._record.cursor = 1; del inbox.early[seat]; local[0] += 1"
    assert sorted(writes_to_others(source)) == ["inbox.early", "self._record.cursor"]


@pytest.mark.parametrize("folder", ENGINES + RULES)
def test_each_piece_of_state_has_one_owner(folder):
    paths = list((ROOT / folder).rglob("*.py"))
    assert paths
    assert [each for path in paths for each in writes_to_others(path.read_text("utf-8"))] == []
