"""`make run` with a Python that cannot run the bot."""

import shutil
import subprocess
import sys
import tomllib

import pytest

from scripts.check_python import OLDEST
from tests.paths import ROOT

TOO_OLD = "sys.version_info = (3, 9, 2); platform.python_version = lambda: '3.9.2'"
SMALL_PI = "sys.maxsize = 2**31 - 1; platform.machine = lambda: 'armv7l'"
# It runs the check as the given Python would. Any other call is noted, and fails.
FAKE = """#!/bin/sh
[ "$1" = scripts/check_python.py ] || {{ echo "$@" >>calls; exit 1; }}
exec '{python}' -c "import sys, platform; {change}; exec(open('$1').read())"
"""


@pytest.fixture
def project(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt", "scripts/check_python.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    return tmp_path


def fake_python(path, change="pass"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(FAKE.format(python=sys.executable, change=change))
    path.chmod(0o755)
    return path


def make_run(project, python):
    command = ["make", "run", f"PYTHON={python}"]
    return subprocess.run(command, cwd=project, capture_output=True, text=True).stderr


@pytest.mark.parametrize(
    ("change", "cause"),
    [(TOO_OLD, "Python 3.11 or newer, and this is 3.9.2"), (SMALL_PI, "64-bit")],
)
def test_the_cause_is_named_before_anything_is_made(project, change, cause):
    assert cause in make_run(project, fake_python(project / "python", change))
    assert not (project / "calls").exists() and not (project / ".venv").exists()


def test_a_venv_of_too_old_a_python_is_made_again(project):
    for name in ("python", "pip"):
        fake_python(project / ".venv/bin" / name, TOO_OLD)
    make_run(project, fake_python(project / "python"))
    assert (project / "calls").read_text() == "-m venv --clear .venv\n"


def test_the_package_the_check_and_ci_name_the_same_oldest_python():
    oldest = ".".join(map(str, OLDEST))
    package = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert package["requires-python"] == f">={oldest}"
    assert f"for version in {oldest} " in (ROOT / ".ci/run").read_text()


def test_quick_samples_every_file_and_leaves_out_what_is_slow(tmp_path):
    many = "".join(f"def test_{number}(): pass\n" for number in range(100))
    slow = "import pytest\n@pytest.mark.slow\ndef test_slow(): pass\n"
    cases = "@pytest.mark.parametrize('n', [1, 2])\ndef test_cases(n): pass\n"
    (tmp_path / "wire").mkdir()
    (tmp_path / "wire/test_process.py").write_text(many)
    (tmp_path / "test_many.py").write_text(many)
    (tmp_path / "test_few.py").write_text(slow + cases)
    shutil.copy(ROOT / "tests/conftest.py", tmp_path)
    listed = subprocess.check_output(
        [sys.executable, "-m", "pytest", "--quick", "--collect-only", "-q", "--disable-warnings"],
        cwd=tmp_path,
        env={"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        text=True,
    ).split()
    assert [name for name in listed if "test_few" in name] == ["test_few.py::test_cases[1]"]
    assert [name for name in listed if "wire" in name] == ["wire/test_process.py::test_0"]
    assert 10 < sum("test_many" in name for name in listed) < 30
