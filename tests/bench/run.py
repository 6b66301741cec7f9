"""Races Mutalens against its peers and prints the tables of docs/benchmarks.md."""

import argparse
import statistics

from reports import race_reports
from stryker import load_node_subjects, race_stryker
from subjects import Subject, load_subjects
from tools import median_of, places_mutated_by, run_mutalens, run_mutmut, verify
from window import race_window


def race(subject: Subject, options: argparse.Namespace) -> float:
    theirs, ours = [], []
    for _ in range(options.runs):
        theirs.append(run_mutmut(subject))
        ours.append(run_mutalens(subject, places_mutated_by(theirs[-1], subject), "race"))
    agreement = verify(ours[-1], options.sample)
    ratio = median_of(ours).rate / median_of(theirs).rate
    full = run_mutalens(subject, [], "full") if subject.full_run and not options.no_full_run else None
    memory = max(run.peak_megabytes for run in [*ours, full] if run)
    cells = [
        subject.name,
        median_of(theirs).cell,
        median_of(ours).cell,
        f"{ratio:.1f}×",
        full.cell if full else "not run",
    ]
    print("| " + " | ".join([*cells, f"{memory:.0f} MB", agreement]) + " |", flush=True)
    return ratio


def main() -> None:
    subjects = load_subjects()
    node_subjects = load_node_subjects()
    parts = [*subjects, *node_subjects, "window", "reports"]
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="SUBJECT", help=f"some of {', '.join(parts)}; all by default")
    parser.add_argument("--runs", type=int, default=3, help="runs of each tool to take the median of")
    parser.add_argument("--sample", type=int, default=50, help="verdicts to verify for each subject")
    parser.add_argument("--no-full-run", action="store_true", help="skip the run on all of the subject's code")
    options = parser.parse_args()
    if unknown := set(options.names) - set(parts):
        parser.error(f"unknown subject: {', '.join(unknown)}")

    chosen = options.names or parts
    if raced := [subjects[name] for name in chosen if name in subjects]:
        print("| Subject | mutmut | Mutalens, same functions | Ratio | Mutalens, all code | Own memory | `verify` |")
        print("|---" * 7 + "|", flush=True)
        ratios = [race(subject, options) for subject in raced]
        print(f"\nGeometric mean: {statistics.geometric_mean(ratios):.1f}×")
    if node_raced := [node_subjects[name] for name in chosen if name in node_subjects]:
        race_stryker(node_raced, options.runs, options.sample)
    if "window" in chosen:
        race_window(subjects["python-semver"])
    if "reports" in chosen:
        race_reports(options.runs)


if __name__ == "__main__":
    main()
