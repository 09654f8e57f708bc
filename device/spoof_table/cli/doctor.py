"""`spoof doctor`."""

import json
import sys
from argparse import Namespace
from dataclasses import asdict

from spoof_table.app.check_up import check_up
from spoof_table.settings.folders import data_folder
from spoof_table.settings.last_good import settings_file
from spoof_table.values.health import Health
from spoof_table.words import screen as words


def main(args: Namespace) -> int:
    file, folder = settings_file(args.settings), data_folder(args.data)
    findings = check_up(file, folder, _ask_for_keys if args.keys else None)
    for finding in findings:
        if args.json:
            print(json.dumps(asdict(finding)))
        else:
            print(f"{words.HEALTH[finding.health]:6}{finding.part}: {finding.detail}")
            print(f"      {finding.remedy}\n" * bool(finding.remedy), end="")
    return int(any(finding.health is Health.BAD for finding in findings))


def _ask_for_keys(seat: int) -> None:
    print(f"Press every key at seat {seat}. Its lamp should be lit.", file=sys.stderr)
