"""Rebuilds the word lists in referee/data from their sources. See docs/words.md."""

import argparse
from pathlib import Path

from referee.languages import LANGUAGES
from scripts.lists import computers, definitions, dictionary, meanings, nouns, syllables, themes
from scripts.lists.languages import Sources, sources_of
from scripts.lists.sources import write


def build_words(sources: Sources) -> None:
    sources.build_first()
    dictionary.build(sources)
    dictionary.build_frequent(sources)
    spellings = themes.build(sources, themes.themes_of(sources)) | computers.build(sources)
    entries = (f"{key}=0{word}" for key, word in spellings.items() if word != key)
    write(f"{sources.code}-spellings", entries)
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, help="the folder of downloaded packages")
    parser.add_argument("codes", nargs="*", help="only these languages")
    parser.add_argument("--only", choices=STEPS, help="only this step")
    arguments = parser.parse_args()
    for code in arguments.codes or LANGUAGES:
        sources = sources_of(code, arguments.sources)
        for name in [arguments.only] if arguments.only else STEPS:
            STEPS[name](sources)


if __name__ == "__main__":
    main()
