"""Fetches the libraries that the benchmark runs on."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
WORK = REPOSITORY / "build" / "bench"


@dataclass
class Subject:
    name: str
    race: list[str]
    arguments: list[str]
    peer: dict[str, list[str]] = field(default_factory=dict)
    debian: str = ""
    pypi: str = ""
    full_run: bool = True

    def fresh_copy(self, purpose: str) -> Path:
        """Without any cache of an earlier run."""
        original = WORK / "subjects" / self.name
        if not original.exists():
            self._fetch(original)
        copy = WORK / purpose / self.name
        shutil.rmtree(copy, ignore_errors=True)
        return Path(shutil.copytree(original, copy, symlinks=True))

    def _fetch(self, target: Path) -> None:
        if self.debian:
            script = REPOSITORY / "packaging" / "setup" / "debian-source.sh"
            subprocess.run([script, self.debian, target, "--skip-patches"], check=True)
            return
        with tempfile.TemporaryDirectory() as folder:
            name = self.pypi.partition("==")[0]
            download = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--no-binary", name, "-d", folder]
            subprocess.run([*download, self.pypi], check=True)
            with tarfile.open(next(Path(folder).glob("*.tar.gz"))) as archive:
                archive.extractall(Path(folder) / "unpacked")
            shutil.copytree(next((Path(folder) / "unpacked").iterdir()), target)


def load_subjects() -> dict[str, Subject]:
    table = tomllib.loads(Path(__file__).with_name("subjects.toml").read_text())
    return {name: Subject(name, **settings) for name, settings in table.items()}
