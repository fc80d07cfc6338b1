"""Reading the downloaded sources, and writing a list."""

import re
import tarfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

from marisa_trie import LABEL_ORDER, Trie

from referee.dictionary import DATA

HERE = Path(__file__).parents[1] / "labelled"


def playable(words: Iterable[str]) -> list[str]:
    return [word for word in words if re.fullmatch("[a-z]{3,}", word)]


def listed(name: str) -> list[str]:
    return re.sub("#.*", "", (HERE / name).read_text("utf-8")).split()


def unpacked(sources: Path, archive: str, member: str) -> bytes:
    path = next(sources.glob(archive))
    if path.suffix == ".whl":
        return zipfile.Path(path, member).read_bytes()
    with tarfile.open(path) as tar:
        return tar.extractfile(next(m for m in tar if m.name.endswith(member))).read()


def packed(sources: Path, archive: str, member: str) -> str:
    return unpacked(sources, archive, member).decode()


def write(name: str, words: Iterable[str]) -> None:
    path, trie = DATA / f"{name}.marisa", Trie(sorted(words), order=LABEL_ORDER)
    trie.save(str(path))
    print(f"{name}: {len(trie):,} entries, {path.stat().st_size // 1024} KB")
