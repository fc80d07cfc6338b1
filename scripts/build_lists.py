"""Rebuilds the lists in referee/data from their sources, as the second half of `make lists`."""

import argparse
import multiprocessing
import os
import sys
from concurrent.futures import ThreadPoolExecutor

from referee.languages import LANGUAGES
from scripts import build_zones
from scripts.lists import (
    computers,
    definitions,
    dictionary,
    meanings,
    nouns,
    places,
    record,
    same_cities,
    syllables,
    themes,
)
from scripts.lists.labels import Labels
from scripts.lists.languages import Sources, sources_of
from scripts.lists.sources import FOLDER, LabelError, without_labelled_words, write

ZONES = "zones"


def build_words(sources: Sources) -> None:
    sources.build_first()
    dictionary.build(sources)
    dictionary.build_frequent(sources)
    spellings = themes.build(sources, themes.themes_of(sources)) | computers.build(sources)
    entries = (f"{key}=0{word}" for key, word in spellings.items() if word != key)
    write(f"{sources.code}-spellings", entries)
    same_cities.build(sources)
    syllables.build(sources)
    sources.build_last()


def build_definitions(sources: Sources) -> None:
    (definitions if sources.code == "en" else meanings).build(sources)


# Each step reads the lists that the ones before it wrote.
STEPS = {
    "words": build_words,
    "definitions": build_definitions,
    "nouns": nouns.build,
}


def from_sources_alone(code: str) -> dict[str, set[str]]:
    """The dictionary and the themes as they would be with no labelled words.

    From this, a correction knows what becomes of a word whose label has been deleted.
    """
    with without_labelled_words():
        sources = sources_of(code, FOLDER)
        names = [*places.countries(sources), *places.well_known_cities(sources)]
        words = sources.keys([*sources.words(), *themes.name_keys(sources, names)])
        on_themes = themes.themes_of(sources)
    return {code: words} | {f"{code}-{theme}": keys for theme, keys in on_themes.items()}


def build(code: str, only: str | None) -> None:
    if code == ZONES:
        build_zones.build()
        return
    sources = sources_of(code, FOLDER)
    for name in [only] if only else STEPS:
        STEPS[name](sources)
    if not only:
        record.write_record(Labels(code), from_sources_alone(code))


def succeeds_apart(code: str, only: str | None) -> bool:
    """Each language has a process of its own, so that nothing cached for one can change another."""
    process = multiprocessing.get_context("spawn").Process(target=build, args=(code, only))
    process.start()
    process.join()
    return process.exitcode == 0


def check_new_labels(code: str) -> None:
    """The builders would drop a bad line in silence, so it is refused before they start."""
    if (built := record.read_record(code)) and (faults := Labels(code).faults(built.labels)):
        raise LabelError("\n".join(faults))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", metavar="code", help=f"only these, or {ZONES}")
    parser.add_argument("--only", choices=STEPS, help="only this step, while you work on it")
    parser.add_argument("--jobs", type=int, default=1, help="how many languages to build at once")
    arguments = parser.parse_args()
    known = [*LANGUAGES, ZONES]
    if unknown := set(arguments.codes) - set(known):
        parser.error(f"{min(unknown)} is not one of {' '.join(known)}")
    codes = [code for code in known if code in (arguments.codes or known)]
    try:
        for code in codes:
            if code != ZONES:
                check_new_labels(code)
    except LabelError as error:
        sys.exit(str(error))
    # No list should depend on the order of a set. If one does, it is still the same each time.
    os.environ.setdefault("PYTHONHASHSEED", "0")
    # The other languages' meanings and nouns refer to the English ones.
    if "en" in codes and not succeeds_apart("en", arguments.only):
        sys.exit("The build of en failed, so no other was started.")
    others = [code for code in codes if code != "en"]
    with ThreadPoolExecutor(max(1, arguments.jobs)) as pool:
        done = [*pool.map(lambda code: succeeds_apart(code, arguments.only), others)]
    if failed := [code for code, is_built in zip(others, done, strict=True) if not is_built]:
        sys.exit(f'Some builds failed. Mend them, and run `make lists ONLY="{" ".join(failed)}"`.')


if __name__ == "__main__":
    main()
