from argparse import BooleanOptionalAction
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from builder.exports import pdf
from builder.exports.exporters import EXPORTERS
from builder.imports.importer import open_path
from rules.engine.limits import Refused
from rules.engine.text import listed

EXTENSIONS = listed((f".{extension}" for extension in EXPORTERS), "or")


class Command(BaseCommand):
    help = f"Writes a list as {EXTENSIONS}, by the extension of OUT."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("-o", "--output", metavar="OUT", type=Path, required=True)
        parser.add_argument("--layout", choices=pdf.LAYOUTS, default=pdf.Page.layout)
        parser.add_argument("--paper", choices=pdf.PAPERS, default=pdf.Page.paper)
        parser.add_argument(
            "--glossary",
            action=BooleanOptionalAction,
            help="End a PDF with the rules that the list uses. By default, cards do.",
        )

    def handle(self, *args: str, **options: Any) -> None:
        output = options["output"]
        extension = output.suffix.lower().removeprefix(".")
        if extension not in EXPORTERS:
            raise CommandError(f"{output}: the name must end in {EXTENSIONS}.", returncode=2)
        page = pdf.Page(options["layout"], options["paper"], glossary=options["glossary"])
        try:
            evaluated = open_path(options["file"])
            output.write_bytes(EXPORTERS[extension].export(evaluated, page))
        except Refused as error:
            raise CommandError(f"{options['file']}: {error}", returncode=2) from None
        except OSError as error:
            raise CommandError(f"{output}: {error.strerror}.", returncode=2) from None
        self.stdout.write(f"Wrote {output}: {evaluated.verdict.status}, {evaluated.verdict.total}")
