import json
import sys
from dataclasses import replace
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from builder.accounts.viewer import Viewer
from builder.advice import services
from builder.exports.exporters import list_document
from builder.imports.importer import open_path
from rules.engine.limits import Refused


class Command(BaseCommand):
    help = (
        "Suggests legal lists near this one: mends an illegal list, and finishes a legal or empty "
        "one. Exits with 1 if nothing can work, and 2 if the file is unreadable."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--json", action="store_true", help="One list file per line.")
        parser.add_argument("--goal", choices=services.GOALS)
        parser.add_argument(
            "--pin", action="append", default=[], metavar="ID", help="A selection that must stay."
        )
        parser.add_argument("--lean", default="", help="big, many or fighters.")

    def handle(self, *args: str, **options: Any) -> None:
        try:
            evaluated = open_path(options["file"])
            goal = options["goal"] or services.natural_goal(evaluated)
            advice = services.advise(
                Viewer(), evaluated, goal, pins=options["pin"], lean=options["lean"]
            )
        except Refused as error:
            raise CommandError(f"{options['file']}: {error}", returncode=2) from None
        for number, suggestion in enumerate(advice.suggestions, 1):
            if options["json"]:
                self.stdout.write(
                    json.dumps(list_document(replace(evaluated, roster=suggestion.roster)))
                )
                continue
            self.stdout.write(f"{number}. Legal, {suggestion.verdict.total}")
            for step in suggestion.steps:
                self.stdout.write(f"   {step}")
        if not advice.suggestions:
            self.stderr.write("\n  ".join((advice.reason, *advice.conflict)))
            sys.exit(0 if evaluated.verdict.legal else 1)
