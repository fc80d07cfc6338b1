"""Where the tests find their files, whichever folder a test is in."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FIXTURES = ROOT / "tests/fixtures"
CASE_FILES = ROOT / "tests/cases"
