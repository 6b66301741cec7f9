"""Times the first usable view of a large report, in the window and in Stryker's own page."""

import json
import shutil
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright
from subjects import WORK, Subject
from tools import MUTALENS, peak_megabytes_of, timed
from window import WINDOW_BENCH, fetch_viewer

_SIZES = (100_000, 500_000)
_PATIENCE_MILLISECONDS = 600_000
_PACKAGES = (
    "@stryker-mutator/core@9.2.0 @stryker-mutator/mocha-runner@9.2.0 mocha@10.8.2 rollup@3.29.5 "
    "@rollup/plugin-node-resolve@15.2.3 @rollup/plugin-replace@5.0.5 source-map-js@1.2.0 source-map-support@0.5.21"
)


def _real_report() -> dict[str, Any]:
    """StrykerJS's, on magic-string."""
    kept = WORK / "magic-string.json"
    if not kept.exists():
        folder = Subject("magic-string", [], [], debian="node-magic-string").fresh_copy("stryker")
        (folder / "package-lock.json").unlink(missing_ok=True)
        settings = {"testRunner": "mocha", "buildCommand": "npx rollup -c", "reporters": ["json"]}
        (folder / "stryker.config.json").write_text(json.dumps(settings))
        for command in (
            "npm pkg delete devDependencies scripts.prepare",
            f"npm install --silent --save-dev --save-exact --ignore-scripts {_PACKAGES}",
            "node_modules/.bin/stryker run",
        ):
            subprocess.run(command.split(), cwd=folder, stdout=subprocess.DEVNULL, check=True)
        shutil.copy(folder / "reports" / "mutation" / "mutation.json", kept)
    report: dict[str, Any] = json.loads(kept.read_text())
    return report


def _replicate(report: dict[str, Any], mutants: int, target: Path) -> int:
    """Each copy of a file has its own name, text and ids, so that no cache can take one for another."""
    files: dict[str, Any] = {}
    count = 0
    while count < mutants:
        folder = f"packages/p{len(files) // len(report['files'])}"
        for path, file in report["files"].items():
            copies = [mutant | {"id": str(count + index)} for index, mutant in enumerate(file["mutants"])]
            files[f"{folder}/{path}"] = file | {"source": f"{file['source']}// {folder}\n", "mutants": copies}
            count += len(copies)
    target.write_text(json.dumps(report | {"files": files}, separators=(",", ":")))
    return count


def _time_peer(report: Path) -> tuple[float, float]:
    """From opening the page in a browser that is already running, with the memory of the page's process alone."""
    page_path = report.with_suffix(".html")
    text = report.read_text().replace("<", '<"+"')
    page_path.write_text(
        f'<!doctype html><meta charset="utf-8"><script src="{fetch_viewer(report.parent)}"></script>'
        "<body><mutation-test-report-app></mutation-test-report-app>"
        f"<script>document.body.firstChild.report = {text}</script>"
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path="/usr/bin/chromium")
        page = browser.new_page(viewport={"width": 1440, "height": 880})
        started = time.perf_counter()
        page.goto(page_path.as_uri(), timeout=_PATIENCE_MILLISECONDS)
        page.locator("mte-metrics-table tbody tr").first.wait_for(timeout=_PATIENCE_MILLISECONDS)
        seconds = time.perf_counter() - started
        processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        return seconds, max(peak_megabytes_of(process["id"]) for process in processes)


def _time_ours(report: Path) -> dict[str, float]:
    project = report.parent / "project"
    figures: dict[str, float] = {}
    for work in ("import", "reopen"):
        if work == "import":
            shutil.rmtree(project, ignore_errors=True)
            project.mkdir()
        paths = [project, report] if work == "import" else [project]
        found = json.loads(subprocess.run([WINDOW_BENCH, "open", *paths], stdout=subprocess.PIPE, check=True).stdout)
        figures |= {f"{work} {name}": figure for name, figure in found.items()}
    shutil.rmtree(project / ".mutalens")
    figures["command"] = timed([str(MUTALENS), "import", str(report)], project)[0]
    return figures


def race_reports(runs: int) -> None:
    original = _real_report()
    folder = WORK / "reports"
    folder.mkdir(exist_ok=True)
    print("\n| Report | Stryker's page | Mutalens | Ratios | Until stored | Longest pause | Reopening | `import` |")
    print("|---" * 8 + "|", flush=True)
    for size in _SIZES:
        report = folder / f"{size}.json"
        mutants = _replicate(original, size, report)
        both = [(_time_peer(report), _time_ours(report)) for _ in range(runs)]
        seconds, megabytes = (statistics.median(peer[part] for peer, _ in both) for part in (0, 1))
        ours = {name: statistics.median(own[name] for _, own in both) for name in both[0][1]}
        own_seconds, own_megabytes = ours["import seconds"], ours["import megabytes"]
        cells = [
            f"{mutants:,} mutants, {report.stat().st_size / 1e6:.0f} MB",
            f"{seconds:.1f} s, {megabytes:,.0f} MB",
            f"{own_seconds:.2f} s, {own_megabytes:.0f} MB",
            f"{seconds / own_seconds:.1f}×, {megabytes / own_megabytes:.1f}×",
            f"{ours['import wholeSeconds']:.1f} s, {ours['import wholeMegabytes']:.0f} MB",
            f"{ours['import pause']:.0f} ms",
            f"{ours['reopen seconds']:.2f} s",
            f"{ours['command']:.1f} s",
        ]
        print("| " + " | ".join(cells) + " |", flush=True)
