"""Rebuilds referee/data from its sources, and measures the result. See docs/words.md."""

import argparse
import hashlib
import json
import re
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from marisa_trie import LABEL_ORDER, Trie

from referee.words import fold

HERE = Path(__file__).parent
DATA = HERE.parent / "referee/data"
SCOWL = Path("/usr/share/dict/scowl")
WORDNET = Path("/usr/share/wordnet")
SPELLINGS = re.compile(
    r"(english|american|british|british_z|canadian|australian|(\w+_)?variant_[12])-words\.(\d+)"
)
LARGEST_SIZE = 70
SHELVES = {"common": 20, "familiar": 35, "known": 50, "rare": LARGEST_SIZE}
OFFENSIVE_GLOSS = re.compile(
    r"ethnic slur|(offensive|obscene|vulgar|derogatory|disparaging) (term|name|word|slang|ref)"
    r"|\((offensive|vulgar|obscene|derogatory)"
)
ENDINGS = (
    "s es ed ing ings er ers est y ies ied ier iest ily ish ly ness nesses ism isms ist ists "
    "ic ical ically ous ously ery eries al ally ion ions or ors ory ize izes ized izing ise "
    "ises ised ising dom hood like"
)


def playable(words: Iterable[str]) -> list[str]:
    return [word for word in words if re.fullmatch("[a-z]{3,}", word)]


def listed(name: str) -> list[str]:
    return re.sub("#.*", "", (HERE / name).read_text("utf-8")).split()


def packed(sources: Path, archive: str, member: str) -> str:
    path = next(sources.glob(archive))
    if path.suffix == ".whl":
        return zipfile.Path(path, member).read_text("utf-8")
    with tarfile.open(path) as tar:
        return tar.extractfile(member).read().decode()


def scowl_sizes() -> dict[str, int]:
    sizes: dict[str, int] = {}
    for path in SCOWL.iterdir():
        if (match := SPELLINGS.fullmatch(path.name)) and (size := int(match[3])) <= LARGEST_SIZE:
            for word in playable(fold(path.read_text("utf-8")).split()):
                sizes[word] = min(size, sizes.get(word, size))
    return sizes


def offensive_stems(sources: Path) -> Iterator[str]:
    cuss = packed(sources, "cuss-*.tgz", "package/index.js")
    yield from re.findall(r"(?m)^  (\w+): \d", cuss)
    wordlist = "better_profanity/profanity_wordlist.txt"
    yield from packed(sources, "better_profanity-*.whl", wordlist).splitlines()
    for part in ("noun", "adj", "verb"):
        for line in (WORDNET / f"data.{part}").read_text("latin-1").splitlines():
            entry, _, gloss = line.partition(" | ")
            if OFFENSIVE_GLOSS.search(gloss):
                fields = entry.lower().split()
                yield from fields[4 : 4 + 2 * int(fields[3], 16) : 2]


def inflections(stem: str) -> set[str]:
    roots = {stem, stem + stem[-1], stem.removesuffix("e"), stem.removesuffix("y")}
    forms = {root + ending for root in roots for ending in ENDINGS.split()}
    return forms | {stem, stem.removesuffix("s"), re.sub("man$", "men", stem)}


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def sayable(words: Iterable[str], sources: Path) -> set[str]:
    withheld = set(listed("withheld.txt"))
    stems = playable(offensive_stems(sources))
    stems += [word for word in words if fingerprint(word) in withheld]
    unsayable = set().union(*map(inflections, stems))
    return {
        word
        for word in set(words) - unsayable
        if not any(
            fingerprint(f"*{word[start:end]}*") in withheld
            for start in range(len(word))
            for end in range(start + 3, len(word) + 1)
        )
    }


def write(name: str, words: Iterable[str]) -> None:
    path, trie = DATA / f"{name}.marisa", Trie(sorted(words), order=LABEL_ORDER)
    trie.save(str(path))
    print(f"{name}: {len(trie):,} words, {path.stat().st_size // 1024} KB")


def measure(dictionary: set[str], sources: Path) -> None:
    counts = json.loads(packed(sources, "subtlex-*.tgz", "package/index.json"))
    common = set(playable(entry["word"] for entry in counts)[:20_000])
    fixes = packed(sources, "codespell-*.whl", "codespell_lib/data/dictionary.txt")
    typos = set(playable(line.partition("->")[0] for line in fixes.splitlines()))
    print(f"rejects {len(common - dictionary) / len(common):.2%} of {len(common):,} common words")
    print(f"accepts {len(typos & dictionary) / len(typos):.2%} of {len(typos):,} typos")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, help="the folder of downloaded packages")
    sources = parser.parse_args().sources

    sizes = scowl_sizes()
    dictionary = {*sizes, *listed("everyday-words.txt")}
    write("dictionary", dictionary)
    unshelved = sayable(sizes, sources)
    for shelf, largest in SHELVES.items():
        words = {word for word in unshelved if sizes[word] <= largest}
        write(f"computer-{shelf}", words)
        unshelved -= words
    measure(dictionary, sources)


if __name__ == "__main__":
    main()
