"""Races StrykerJS on Node projects, and settles each verdict on which the two differ by plain patching."""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
import tomllib
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from subjects import WORK, Subject
from tools import JOBS, MUTALENS, Measurement, median_of, verify

_STRYKER = "10.1.1"
_SECONDS_BETWEEN_SAMPLES = 0.5
_DETECTED = ("Killed", "Timeout")
_JUDGED = (*_DETECTED, "Survived", "NoCoverage")


@dataclass
class NodeSubject:
    name: str
    debian: str
    runner: str
    packages: str
    race: list[str]
    peer: dict[str, object] = field(default_factory=dict)
    peer_files: dict[str, str] = field(default_factory=dict)

    def fresh_copy(self, purpose: str) -> Path:
        installed = WORK / "installed" / self.name
        if not (installed / "package-lock.json").exists() or not (installed / "node_modules").exists():
            Subject(self.name, [], [], debian=self.debian).fresh_copy("installed")
            for lock in ("package-lock.json", "pnpm-lock.yaml"):
                (installed / lock).unlink(missing_ok=True)
            peer = f"@stryker-mutator/core@{_STRYKER} @stryker-mutator/{self.runner}-runner@{_STRYKER}"
            for command in (
                "npm pkg delete devDependencies scripts.prepare",
                f"npm install --silent --save-dev --save-exact --ignore-scripts {peer} {self.packages}",
            ):
                subprocess.run(command.split(), cwd=installed, check=True)
        copy = WORK / purpose / self.name
        shutil.rmtree(copy, ignore_errors=True)
        return Path(shutil.copytree(installed, copy, symlinks=True))


def load_node_subjects() -> dict[str, NodeSubject]:
    table = tomllib.loads(Path(__file__).with_name("nodesubjects.toml").read_text())
    return {name: NodeSubject(name, **settings) for name, settings in table.items()}


def _megabytes_below(process: int) -> float:
    """Of a process and all that it has started, with shared pages counted once."""
    try:
        own = re.search(r"^Pss:\s*(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text(), re.MULTILINE)
        children = [
            int(id) for file in Path(f"/proc/{process}/task").glob("*/children") for id in file.read_text().split()
        ]
    except OSError:
        return 0
    return (int(own[1]) / 1024 if own else 0) + sum(map(_megabytes_below, children))


def _measure(command: list[str], folder: Path) -> tuple[float, float]:
    log = folder.with_suffix(".log")
    temp = folder.with_suffix(".tmp")
    shutil.rmtree(temp, ignore_errors=True)
    temp.mkdir()
    peak = 0.0
    started = time.perf_counter()
    environment = os.environ | {"TMPDIR": str(temp)}
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=folder, stdout=output, stderr=output, env=environment) as process,
    ):
        while process.returncode is None:
            try:
                process.wait(_SECONDS_BETWEEN_SAMPLES)
            except subprocess.TimeoutExpired:
                peak = max(peak, _megabytes_below(process.pid))
    if process.returncode != 0:
        sys.exit(f"{command[0]} failed with code {process.returncode}. See {log}")
    return time.perf_counter() - started, peak


def _mutants_of(folder: Path) -> dict[tuple[str, str], tuple[str, str]]:
    """The id and status of each, by its file and the program that it makes, whatever the formatting."""
    mutants = {}
    for path, file in json.loads((folder / "mutation.json").read_text())["files"].items():
        lines = file["source"].split("\n")
        for mutant in file["mutants"]:
            start, end = mutant["location"]["start"], mutant["location"]["end"]
            before = "\n".join([*lines[: start["line"] - 1], lines[start["line"] - 1][: start["column"] - 1]])
            after = "\n".join([lines[end["line"] - 1][end["column"] - 1 :], *lines[end["line"] :]])
            program = re.sub(r"//.*|[\s;]", "", before + mutant["replacement"] + after).replace("'", '"')
            mutants[path, program] = (mutant["id"], mutant["status"])
    return mutants


def _measurement(folder: Path, seconds: float, peak: float) -> Measurement:
    files = json.loads((folder / "mutation.json").read_text())["files"].values()
    verdicts = Counter(mutant["status"].lower() for file in files for mutant in file["mutants"])
    return Measurement(folder, seconds, verdicts, peak)


def _run_stryker(subject: NodeSubject) -> Measurement:
    folder = subject.fresh_copy("stryker")
    settings = {
        "testRunner": subject.runner,
        "mutate": subject.race,
        "concurrency": int(JOBS),
        "coverageAnalysis": "perTest",
    }
    report = {"reporters": ["json"], "jsonReporter": {"fileName": "mutation.json"}}
    for name, text in {
        "stryker.config.json": json.dumps(settings | report | subject.peer),
        **subject.peer_files,
    }.items():
        (folder / name).write_text(text)
    measurement = _measurement(folder, *_measure(["node_modules/.bin/stryker", "run"], folder))
    # That is its word for a mutant that breaks loading. It has judged those too.
    measurement.verdicts["killed"] += measurement.verdicts.pop("runtimeerror", 0)
    return measurement


def _run_mutalens(subject: NodeSubject) -> Measurement:
    folder = subject.fresh_copy("race")
    (folder / "stryker.config.json").write_text(json.dumps({"mutate": subject.race}))
    seconds, peak = _measure([str(MUTALENS), "run", "--jobs", JOBS], folder)
    subprocess.run([MUTALENS, "report", "--format=elements", "--output=mutation.json"], cwd=folder, check=True)
    return _measurement(folder, seconds, peak)


def _settle(ours: Path, theirs: Path) -> str:
    own, other = _mutants_of(ours), _mutants_of(theirs)
    common = [
        (own[key], other[key][1])
        for key in own.keys() & other.keys()
        if own[key][1] in _JUDGED and other[key][1] in _JUDGED
    ]
    ids = [id for (id, status), peer in common if (status in _DETECTED) != (peer in _DETECTED)]
    (ours / "mutation.json").unlink()
    if ids:
        subprocess.run([MUTALENS, "verify", "--jobs", JOBS, *ids], cwd=ours, stdout=sys.stderr, check=True)
    return f"{len(ids)} of {len(common):,}"


def race_stryker(subjects: list[NodeSubject], runs: int, sample: int) -> None:
    print("| Subject | StrykerJS | Mutalens | Ratio | Peak memory | Verdicts that differ | `verify` |")
    print("|---" * 7 + "|", flush=True)
    ratios = []
    for subject in subjects:
        pairs = [(_run_stryker(subject), _run_mutalens(subject)) for _ in range(runs)]
        theirs, ours = (median_of(list(side)) for side in zip(*pairs, strict=True))
        ratios.append(ours.rate / theirs.rate)
        memory = f"{theirs.peak_megabytes:,.0f} MB, {ours.peak_megabytes:,.0f} MB"
        cells = [subject.name, theirs.cell, ours.cell, f"{ratios[-1]:.1f}×", memory]
        print("| " + " | ".join([*cells, _settle(ours.folder, theirs.folder), verify(ours, sample)]) + " |", flush=True)
    print(f"\nGeometric mean: {statistics.geometric_mean(ratios):.1f}×")
