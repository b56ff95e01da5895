import gc
import json
import sys
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.core.management.commands import check

from builder.exports.text import problem_lines
from builder.imports.importer import open_path
from rules.engine.limits import Refused

LEGAL, ILLEGAL, UNREADABLE = 0, 1, 2
NEEDS_HTTPS = "Set BATTLELINE_URL to your https:// address: it turns on the settings named below."


class Command(check.Command):
    help = (
        "Gives the verdict on each list file or roster. Exits with 0 if all are legal, 1 if any is "
        "illegal or unchecked, 2 if any is unreadable. With no file, checks the server's own "
        "set-up."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--json", action="store_true", help="One line of JSON per file.")
        for action in parser._actions:
            if action.dest == "args":
                action.metavar = "FILE"

    def handle(self, *files: Any, **options: Any) -> None:
        gc.set_threshold(100_000)  # Loading rules makes many objects, and little garbage.
        if not files:
            if options["deploy"] and not settings.PUBLIC_URL.startswith("https:"):
                self.stderr.write(NEEDS_HTTPS)
            super().handle(**options)
        elif status := max(self.judge(name, options["json"]) for name in files):
            sys.exit(status)

    def judge(self, name: str, as_json: bool) -> int:
        try:
            evaluated = open_path(name)
        except Refused as error:
            if as_json:
                self.stdout.write(json.dumps({"file": name, "error": str(error)}))
            else:
                self.stderr.write(f"{name}: {error}")
            return UNREADABLE
        verdict = evaluated.verdict
        if as_json:
            self.stdout.write(json.dumps({"file": name, **verdict.as_json()}))
        else:
            self.stdout.write(f"{name}: {verdict.status}, {verdict.total}")
            for line in (*verdict.terms, *problem_lines(verdict)):
                self.stdout.write(f"  {line}")
        return LEGAL if verdict.legal else ILLEGAL
