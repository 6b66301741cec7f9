"""Runs each tool on a subject, as a user would, and counts the covered mutants that it judged."""

import ast
import json
import re
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from subjects import REPOSITORY, Subject

JOBS = "2"
MUTALENS = REPOSITORY / "build" / "bin" / "mutalens"

# From status_by_exit_code in mutmut's __main__.py. Its crashes count as judged, as ours do.
_MUTMUT_STATUS = {0: "survived", 1: "killed", 3: "killed", -9: "killed", -11: "killed"} | dict.fromkeys(
    (-24, 24, 36, 152, 255), "timeout"
)


@dataclass
class Measurement:
    folder: Path
    seconds: float
    verdicts: Counter[str]
    peak_megabytes: float

    @property
    def judged(self) -> int:
        return sum(self.verdicts[name] for name in ("killed", "timeout", "survived"))

    @property
    def rate(self) -> float:
        return self.judged / self.seconds

    @property
    def cell(self) -> str:
        return f"{self.judged:,} in {self.seconds:.1f} s, {self.rate:.1f}/s"


def median_of(runs: list[Measurement]) -> Measurement:
    return sorted(runs, key=lambda run: run.rate)[(len(runs) - 1) // 2]


def peak_megabytes_of(process: int) -> float:
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(peak[1]) / 1024 if peak else 0


def timed(command: list[str], folder: Path) -> tuple[float, float]:
    """The wall time, and the peak memory of the process itself."""
    log = folder.parent / f"{folder.name}.log"
    peak = 0.0
    started = time.perf_counter()
    with log.open("w") as output, subprocess.Popen(command, cwd=folder, stdout=output, stderr=output) as process:
        while process.poll() is None:
            peak = max(peak, peak_megabytes_of(process.pid))
            time.sleep(0.02)
    if process.returncode != 0:
        sys.exit(f"{' '.join(command[:2])} failed with code {process.returncode}. See {log}")
    return time.perf_counter() - started, peak


def _mutmut_exit_codes(folder: Path, path: str) -> dict[str, int | None]:
    codes: dict[str, int | None] = json.loads((folder / "mutants" / f"{path}.meta").read_text())["exit_code_by_key"]
    return codes


def run_mutmut(subject: Subject) -> Measurement:
    folder = subject.fresh_copy("mutmut")
    settings: dict[str, object] = {
        **subject.peer,
        "only_mutate": subject.race,
        "pytest_add_cli_args": [argument for argument in subject.arguments if argument.startswith("-")],
        "pytest_add_cli_args_test_selection": [path for path in subject.arguments if not path.startswith("-")],
        # Its default waits 15 s for each hang. This is about as patient as Mutalens is.
        "timeout_multiplier": 3.0,
    }
    with (folder / "pyproject.toml").open("a") as file:
        file.write("\n[tool.mutmut]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items()))
    seconds, peak = timed([str(Path(sys.executable).with_name("mutmut")), "run", "--max-children", JOBS], folder)
    codes = [code for path in subject.race for code in _mutmut_exit_codes(folder, path).values()]
    return Measurement(
        folder, seconds, Counter(_MUTMUT_STATUS.get(code, "other") for code in codes if code is not None), peak
    )


def places_mutated_by(mutmut: Measurement, subject: Subject) -> list[str]:
    """The lines of the functions in which mutmut made mutants. It skips all other code."""
    places = []
    for path in subject.race:
        mutated = {key.rpartition(".")[2].partition("__mutmut_")[0] for key in _mutmut_exit_codes(mutmut.folder, path)}
        for outer in ast.parse((mutmut.folder / path).read_bytes()).body:
            prefix, nodes = (f"xǁ{outer.name}ǁ", outer.body) if isinstance(outer, ast.ClassDef) else ("x_", [outer])
            places += [
                f"{path}:{node.lineno}-{node.end_lineno}"
                for node in nodes
                if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and prefix + node.name in mutated
            ]
    return places


def run_mutalens(subject: Subject, places: list[str], purpose: str) -> Measurement:
    folder = subject.fresh_copy(purpose)
    settings = f"[tests]\ninterpreter = {json.dumps(sys.executable)}\narguments = {json.dumps(subject.arguments)}\n"
    (folder / "mutalens.toml").write_text(settings)
    seconds, peak = timed([str(MUTALENS), "run", "--jobs", JOBS, *[f"--only={place}" for place in places]], folder)
    summary = subprocess.run([MUTALENS, "report", "--format", "summary"], cwd=folder, capture_output=True, check=True)
    return Measurement(folder, seconds, Counter(json.loads(summary.stdout)["mutants"]), peak)


def verify(measurement: Measurement, sample: int) -> str:
    command = [str(MUTALENS), "verify", "--jobs", JOBS, "--sample", str(sample)]
    result = subprocess.run(command, cwd=measurement.folder, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"No figure counts, because verify failed in {measurement.folder}:\n{result.stdout}{result.stderr}")
    return result.stdout.splitlines()[-1]
