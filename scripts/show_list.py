"""Prints a list as text, one entry a line. git can use this to show how a list has changed."""

import argparse
from pathlib import Path

from marisa_trie import Trie


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="a .marisa file")
    print("\n".join(sorted(Trie().frombytes(parser.parse_args().path.read_bytes()))))


if __name__ == "__main__":
    main()
