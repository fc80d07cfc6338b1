"""Fetches what scripts/sources.txt pins, and makes the builders' environment beside it.

This is the first half of `make lists`. It needs nothing but Python and the package managers.
"""

import argparse
import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
PINS = Path(__file__).with_name("sources.txt")
ARCHIVES = (".whl", ".tar.gz", ".tgz", ".deb", ".tar.bz2")
# The builders read the first two, and `scripts.measure_chat` reads the others.
CORPORA = ("extended_omw", "omw-1.4", "nps_chat", "twitter_samples", "webtext")
# The programs that fetch each kind of source. The first one that is installed is used.
CLIENTS = {"npm": ("npm",), "debian": ("apt-get",), "conda": ("micromamba", "conda")}
# These hold no words, and their files differ from one machine to the next.
COMPILED = ("DAWG2==0.13.3", "msgpack==1.2.4", "wcwidth==0.9.6")


class FetchError(Exception):
    """Its message names the cause."""


class Pin(NamedTuple):
    kind: str
    name: str
    version: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


def pins_in(text: str) -> list[Pin]:
    return [Pin(*line.split()) for line in re.sub("#.*", "", text).splitlines() if line.strip()]


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def run(purpose: str, *command: str | Path, cwd: Path = ROOT) -> None:
    try:
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    except FileNotFoundError:
        raise FetchError(f"Cannot {purpose}: {command[0]} is not installed.") from None
    if done.returncode:
        said = (done.stdout + done.stderr).strip()[-2000:]
        raise FetchError(f"Cannot {purpose}. {Path(command[0]).name} said:\n{said}")


def client_of(pin: Pin) -> str:
    if pin.kind not in CLIENTS:
        return sys.executable
    if found := next(filter(shutil.which, CLIENTS[pin.kind]), None):
        return found
    raise FetchError(f"Cannot fetch {pin}: install {' or '.join(CLIENTS[pin.kind])} first.")


def download_command(pin: Pin, work: Path) -> list[str]:
    """A command that leaves the package's archive somewhere in `work`, where it is run."""
    client = client_of(pin)
    if pin.kind == "npm":
        return [client, "pack", f"{pin.name}@{pin.version}"]
    if pin.kind == "debian":
        return [client, "download", f"{pin.name}={pin.version}"]
    if pin.kind == "conda":
        settings = [f"CONDA_PKGS_DIRS={work}", "CONDA_SUBDIR=linux-64"]
        options = "--yes --download-only --no-deps --override-channels --channel conda-forge"
        wanted = [f"--prefix={work}/unused", f"{pin.name}={pin.version}"]
        return ["env", *settings, client, "create", *options.split(), *wanted]
    options = "--no-deps --ignore-requires-python"
    return [client, "-m", "pip", "download", *options.split(), f"{pin.name}=={pin.version}"]


def archives_of(pin: Pin, paths: Iterable[Path]) -> list[Path]:
    """Those of the files that are some version of the package."""
    name = re.compile(re.sub("[-_.]", "[-_.]", pin.name) + r"[-_]\d", re.IGNORECASE)
    return sorted(path for path in paths if name.match(path.name) and path.name.endswith(ARCHIVES))


def kept(pin: Pin, folder: Path) -> Path | None:
    """The builders find a package by its name, so no other version may lie beside it."""
    paths = archives_of(pin, folder.iterdir())
    for path in paths:
        if checksum(path) != pin.sha256:
            raise FetchError(
                f"{path} does not have the checksum that {PINS.name} gives for {pin}."
                " It is damaged or of another version. Delete it, and it will be fetched again."
            )
    return paths[0] if paths else None


def download(pin: Pin, folder: Path) -> Path:
    print(f"Fetching {pin}", flush=True)
    with tempfile.TemporaryDirectory(dir=folder) as name:
        work = Path(name)
        run(f"fetch {pin}", *download_command(pin, work), cwd=work)
        if not (paths := archives_of(pin, work.rglob("*"))):
            raise FetchError(f"Cannot fetch {pin}: {client_of(pin)} left no archive of it.")
        if (found := checksum(paths[0])) != pin.sha256:
            raise FetchError(
                f"{paths[0].name} came with the checksum {found}, but {PINS.name} has"
                f" {pin.sha256}. It was not kept."
            )
        return paths[0].replace(folder / paths[0].name)


def fetch(pins: list[Pin], folder: Path) -> dict[Pin, Path]:
    """Give each source's archive. A missing client is reported before the first download."""
    found = {pin: kept(pin, folder) for pin in pins}
    for pin, path in found.items():
        if not path:
            client_of(pin)
    return {pin: path or download(pin, folder) for pin, path in found.items()}


def unpack(paths: list[Path], folder: Path) -> None:
    for path in paths:
        if path.suffix == ".deb":
            run(f"unpack {path.name}", "dpkg-deb", "--extract", path, folder / "debian")
        else:
            members = (f"lib/nltk_data/corpora/{name}" for name in CORPORA)
            run(f"unpack {path.name}", "tar", "-xjf", path, "-C", folder, *members)


def install(paths: list[Path], folder: Path) -> None:
    """The builders use the bot's own code, and so its libraries."""
    purpose, venv = "make the builders' environment", folder / "venv"
    run(purpose, sys.executable, "-m", "venv", venv)
    pip = (venv / "bin/python", "-m", "pip", "install")
    run(purpose, *pip, "--requirement", "requirements.txt")
    run(purpose, *pip, "--no-deps", *paths, *COMPILED)


def prepare(archives: dict[Pin, Path], folder: Path) -> None:
    """Each folder has a note of what it was made from, and is made again if that has changed."""
    libraries = (ROOT / "requirements.txt").read_text() + (ROOT / "constraints.txt").read_text()
    jobs = (
        ("debian", "debian", unpack, ""),
        ("conda", "lib/nltk_data", unpack, " ".join(CORPORA)),
        ("install", "venv", install, f"{sys.version} {folder} {COMPILED} {libraries}"),
    )
    for kind, name, job, settings in jobs:
        own = {pin: path for pin, path in archives.items() if pin.kind == kind}
        note, made_from = folder / name / "made-from", settings + " ".join(p.sha256 for p in own)
        if note.exists() and note.read_text() == made_from:
            continue
        print(f"Making {note.parent}", flush=True)
        if note.exists():
            shutil.rmtree(note.parent)
        note.parent.mkdir(parents=True, exist_ok=True)
        job([*own.values()], folder)
        note.write_text(made_from)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the downloads are kept")
    folder = parser.parse_args().folder.resolve()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        prepare(fetch(pins_in(PINS.read_text("utf-8")), folder), folder)
    except (FetchError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
