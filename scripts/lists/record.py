"""What scripts/built keeps for each language, from which a correction can be made and checked.

A whole build writes `<code>-build.marisa`, with the labels that it read and a checksum of each
list. `<code>-corrections.txt` names every entry that has been corrected since.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from marisa_trie import Trie

from referee.word_lists import DATA, word_list
from referee.words.definitions import ENGLISH_LIST
from scripts.lists.labels import Label, Labels, other_files
from scripts.lists.sources import ROOT, numbered_lines, save

BUILT = ROOT / "scripts/built"
# The other languages are built from these lists, and their meanings point into the first.
REFERRED_TO = (ENGLISH_LIST, "en-nouns")
HEADING = "# How the lists differ from the last whole build's. `make correct` writes this file.\n"


class Change(NamedTuple):
    name: str
    entry: str
    is_added: bool

    def __str__(self) -> str:
        return f"{self.name} {'+' if self.is_added else '-'}{self.entry}"


class Record(NamedTuple):
    labels: set[Label]
    from_sources: set[tuple[str, str]]
    """The list and key of each labelled word that the sources would give with no label."""
    files: dict[str, str]
    """See `other_checksums`."""
    lists: dict[str, list[str]]
    """The checksums of each list's file and of its entries. The first is far quicker to check."""


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def file_checksum(name: str) -> str:
    return checksum((DATA / f"{name}.marisa").read_bytes())


def entries_checksum(entries: Iterable[str]) -> str:
    return checksum("\n".join(sorted(entries)).encode())


def other_checksums(code: str) -> dict[str, str]:
    """What a language was built from, besides the sources and the labels that can be corrected."""
    found = {path: checksum(text.encode()) for path, text in other_files(code).items()}
    if code != "en" and (english := read_record("en")):
        found |= {f"referee/data/{name}.marisa": english.lists[name][1] for name in REFERRED_TO}
    return found


def lists_in_data(code: str) -> set[str]:
    return {path.stem for path in DATA.glob("*.marisa") if path.stem.partition("-")[0] == code}


def write_record(labels: Labels, from_sources: Mapping[str, set[str]]) -> None:
    """Call this at the end of a whole build, with what each list would hold if it had no labels."""
    code = labels.language.code
    rows: list[tuple[str, ...]] = [("label", *label) for label in labels.places]
    for name, keys in from_sources.items():
        rows += (("source", name, key) for key in keys & labels.by_key.keys())
    rows += (("file", *each) for each in other_checksums(code).items())
    for name in lists_in_data(code):
        sums = file_checksum(name), entries_checksum(word_list(name).starting(""))
        rows.append(("list", name, " ".join(sums)))
    BUILT.mkdir(exist_ok=True)
    save(BUILT / f"{code}-build.marisa", map("\t".join, rows))
    write_changes(code, set())


@cache
def read_record(code: str) -> Record | None:
    if not (path := BUILT / f"{code}-build.marisa").exists():
        return None
    rows = defaultdict(list)
    for entry in Trie().frombytes(path.read_bytes()):
        kind, name, value = entry.split("\t", 2)
        rows[kind].append((name, value))
    lists = {name: sums.split() for name, sums in rows["list"]}
    return Record(
        {Label(*row) for row in rows["label"]}, {*rows["source"]}, dict(rows["file"]), lists
    )


def changes_path(code: str) -> Path:
    return BUILT / f"{code}-corrections.txt"


def read_changes(code: str) -> set[Change]:
    rows = (line.partition(" ") for _, line in numbered_lines(changes_path(code)))
    return {Change(name, text[1:], text.startswith("+")) for name, _, text in rows}


def write_changes(code: str, changes: set[Change]) -> None:
    text = HEADING + "".join(f"{change}\n" for change in sorted(changes))
    draft = changes_path(code).with_suffix(".part")
    draft.write_bytes(text.encode())
    draft.replace(changes_path(code))
