"""`spoof doctor`."""

import json
import sys
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from spoof_table.app.hardware.check_up import check_up
from spoof_table.app.hardware.discovery import Discovery
from spoof_table.app.hardware.parts import corrections_folder
from spoof_table.app.hardware.self_test_at_a_terminal import run_self_test
from spoof_table.drivers.report import report
from spoof_table.settings.folders import data_folder
from spoof_table.settings.last_good import checked, settings_file
from spoof_table.store import corrected_pictures, self_test_report
from spoof_table.values.health import Health
from spoof_table.values.self_test import Outcome
from spoof_table.words import screen as words
from spoof_table.words import self_test as test_words


def main(args: Namespace) -> int:
    file, folder = settings_file(args.settings), data_folder(args.data)
    if args.hands:
        return _test_my_table(file, folder, as_json=args.json)
    findings = check_up(file, folder, _ask_for_keys if args.keys else None)
    for finding in findings:
        if args.json:
            print(json.dumps(asdict(finding)))
        else:
            print(f"{words.HEALTH[finding.health]:6}{finding.part}: {finding.detail}")
            print(f"      {finding.remedy}\n" * bool(finding.remedy), end="")
    if args.report:
        args.report.write_text(report(findings, folder), encoding="utf-8")
        _say(f"The report is in {args.report}. It has no players' names, and no pictures.")
    return int(any(finding.health is Health.BAD for finding in findings))


def _test_my_table(file: Path | None, folder: Path, *, as_json: bool) -> int:
    discovery = Discovery(folder)
    settings = discovery.with_a_camera(checked(file) if file else discovery.without_a_file())
    test = run_self_test(settings, lambda asked: _answer(f"{asked}\nEnter, or q to stop: ") != "q")
    if not test.shown:
        return 0
    advice = test_words.advice(test)
    if as_json:
        print(json.dumps({**{it: test.outcomes[it] for it in Outcome}, "advice": advice}))
    else:
        print(f"{test_words.score(test)}.", *advice, sep="\n")
    if _answer("Save a report, with no pictures, for spoof doctor --report? (y/N) ")[:1] == "y":
        _say(f"It is in {self_test_report.keep(folder, test)}.")
    if _answer("Save the pictures of these hands, for tuning? (y/N) ")[:1] == "y":
        corrected_pictures.keep_self_test(pictures := corrections_folder(settings, folder), test)
        _say(f"They are in {pictures}.")
    return int(test.outcomes[Outcome.WRONG] > 0)


def _answer(question: str) -> str:
    print(question, end="", file=sys.stderr, flush=True)
    return (sys.stdin.readline() or "q").strip().lower()


def _ask_for_keys(seat: int) -> None:
    _say(f"Press every key at seat {seat}. Its lamp should be lit.")


def _say(line: str) -> None:
    print(line, file=sys.stderr)
