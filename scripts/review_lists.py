"""Prints words for a review, and stores its verdicts as fingerprints. See docs/words.md."""

import argparse
import sys
from collections.abc import Iterable

from referee.languages import LANGUAGES
from referee.word_lists import word_list
from referee.words import slurs
from scripts.lists import computers, offensive
from scripts.lists.languages import Sources, sources_of
from scripts.lists.sources import FOLDER, HERE, fingerprint

CANDIDATES = 4_000


def candidates(sources: Sources) -> Iterable[str]:
    """Print the commonest nouns, from which everyday.txt is pruned."""
    nouns = computers.sayable(sources, sources.nouns(), offensive.screen(sources))
    return [*nouns.values()][:CANDIDATES]


def flagged(sources: Sources) -> Iterable[str]:
    """Print the dictionary's words that a source calls offensive, and that are not yet refused."""
    keys = sources.keys(offensive.flagged(sources))
    known = (key for key in keys if key in word_list(sources.code))
    return sorted(key for key in known if not slurs.is_slur(key, sources.code))


def refuse(sources: Sources) -> Iterable[str]:
    """Read slurs, one a line, and store them with their inflections. Print those inflections."""
    words = sys.stdin.read().splitlines()
    # A line that starts with - names a form that is an innocent word.
    innocent = sources.keys(word[1:] for word in words if word.startswith("-"))
    words = [word for word in words if not word.startswith("-")]
    forms = sources.keys(form for word in words for form in sources.inflections(word)) - innocent
    keys, path = forms | sources.keys(words), slurs.FOLDER / f"{sources.code}.txt"
    marks = {slurs.fingerprint(key, sources.code) for key in keys} | set(path.read_text().split())
    marks -= {slurs.fingerprint(key, sources.code) for key in innocent}
    path.write_text("".join(f"{mark}\n" for mark in sorted(marks)))
    return sorted(key for key in forms if key in word_list(sources.code))


def withhold(sources: Sources) -> Iterable[str]:
    """Read words, one a line, that computers must not say. *root* stands for all that hold it."""
    path = HERE / sources.code / "withheld.txt"
    marks = {fingerprint(sources.key(word), sources.code) for word in sys.stdin.read().splitlines()}
    kept = sorted(marks.union(path.read_text().split() if path.exists() else ()))
    path.write_text("".join(" ".join(kept[at : at + 9]) + "\n" for at in range(0, len(kept), 9)))
    return ()


def main() -> None:
    jobs = {job.__name__: job for job in (candidates, flagged, refuse, withhold)}
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name}: {job.__doc__}" for name, job in jobs.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("code", choices=LANGUAGES)
    parser.add_argument("job", choices=jobs)
    arguments = parser.parse_args()
    print(*jobs[arguments.job](sources_of(arguments.code, FOLDER)), sep="\n")


if __name__ == "__main__":
    main()
