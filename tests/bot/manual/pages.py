"""Reads the manual's pages."""

import re

from tests.paths import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def blocks(page, language):
    return [code for kind, code in _BLOCK.findall(page.read_text("utf-8")) if kind == language]


def prose(page):
    return _BLOCK.sub("", page.read_text("utf-8"))


def code_in(text):
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", text.replace("``", ""))]


def section(page, heading):
    return re.split(r"\n#+ ", prose(DOCS / page).split(f"# {heading}\n")[1])[0]


def rows(page, heading):
    """The cells of each row of the table under a heading."""
    lines = [line for line in section(page, heading).splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines[2:]]
