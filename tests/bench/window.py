"""Times the window beside Stryker's HTML report, and prints the table of docs/benchmarks.md."""

import json
import shutil
import statistics
import subprocess
import tarfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from subjects import REPOSITORY, WORK, Subject
from tools import run_mutalens

WINDOW_BENCH = REPOSITORY / "build" / "tests" / "mutalens_windowbench"
_PEER = "mutation-testing-elements@3.8.4"
_REPEATS = 7
_CLICK = """async (target, navigates) => {
    const arrived = navigates && new Promise(done => addEventListener('hashchange', done, {once: true}));
    const started = performance.now();
    target.dispatchEvent(new MouseEvent('click', {bubbles: true, composed: true}));
    await arrived;
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - started;
}"""


def time_ours(what: str, judged: Path) -> tuple[dict[str, float], Path]:
    folder = WORK / what
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return json.loads(
        subprocess.run([WINDOW_BENCH, what, judged, folder], stdout=subprocess.PIPE, check=True).stdout
    ), folder


def fetch_viewer(folder: Path) -> str:
    """Returns the path of its script within the folder."""
    script = "package/dist/mutation-test-elements.js"
    packed = subprocess.run(
        ["npm", "pack", "--silent", _PEER], cwd=folder, stdout=subprocess.PIPE, text=True, check=True
    )
    with tarfile.open(folder / packed.stdout.strip()) as archive:
        archive.extract(script, folder)
    return script


def _peer_page(folder: Path) -> Path:
    (folder / "report.js").write_text(f"document.body.firstChild.report = {(folder / 'report.json').read_text()}")
    page = folder / "report.html"
    page.write_text(
        f'<!doctype html><meta charset="utf-8"><script src="{fetch_viewer(folder)}"></script>'
        '<body><mutation-test-report-app></mutation-test-report-app><script src="report.js"></script>'
    )
    return page


def _time_click(page: Page, selector: str, index: int = 0, navigates: bool = False) -> float:
    """From the click until the frame after it is painted, by the page's own clock."""
    page.wait_for_timeout(500)
    return float(page.locator(selector).nth(index).evaluate(_CLICK, navigates))


def _time_peer(folder: Path) -> dict[str, float]:
    times: dict[str, list[float]] = {"open": [], "select": [], "filter": []}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path="/usr/bin/chromium").new_page()
        page.set_viewport_size({"width": 1440, "height": 880})
        page.goto(_peer_page(folder).as_uri())
        for _ in range(_REPEATS):
            page.evaluate("location.hash = '#mutant'")
            times["open"].append(_time_click(page, "a[href$='large.py']", navigates=True))
        dots = page.locator("svg.mutant-dot").count()
        for repeat in range(_REPEATS):
            times["select"].append(_time_click(page, "svg.mutant-dot", (repeat + 1) * dots // (_REPEATS + 1)))
        times["filter"] = [_time_click(page, "mte-state-filter input[value=Survived]") for _ in range(_REPEATS)]
    return {work: statistics.median(each) for work, each in times.items()}


def race_window(subject: Subject) -> None:
    judged = run_mutalens(subject, [], "full").folder
    ours, folder = time_ours("viewer", judged)
    theirs = _time_peer(folder)
    titles = {
        "open": f"Open a file of {ours['lines']:,} lines with {ours['mutants']:,} mutants",
        "select": "Select a mutant",
        "filter": "Toggle a filter",
    }
    print("\n| Work | Stryker's report | Mutalens | Ratio |\n|---|---|---|---|")
    for work, title in titles.items():
        print(f"| {title} | {theirs[work]:,.0f} ms | {ours[work]:.1f} ms | {theirs[work] / ours[work]:.0f}× |")

    history, _ = time_ours("history", judged)
    print(f"\n| With {history['runs']:,} runs of {history['mutants']:,} mutants | |\n|---|---|")
    print(f"| Open the project and its overview | {history['overview']:.0f} ms |")
    for scope in ("project", "file", "method"):
        print(f"| Open a {scope}'s trend | {history[scope]:.0f} ms |")
    print(f"| Store after one run, and all | {history['firstMegabytes']:.2f} MB, {history['megabytes']:.1f} MB |")
