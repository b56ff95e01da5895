from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from builder.exports import formats, pdf
from builder.imports.importer import open_path
from rules.engine.limits import Refused
from rules.engine.text import listed


class Command(BaseCommand):
    help = "Writes a list as PDF, JSON, text or .rosz, by the extension of OUT."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("-o", "--output", metavar="OUT", type=Path, required=True)
        parser.add_argument("--layout", choices=pdf.LAYOUTS, default=pdf.Page.layout)
        parser.add_argument("--paper", choices=pdf.PAPERS, default=pdf.Page.paper)

    def handle(self, *args: str, **options: Any) -> None:
        output = options["output"]
        extension = output.suffix.lower().removeprefix(".")
        if extension not in formats.CONTENT_TYPES:
            known = listed((f".{known}" for known in formats.CONTENT_TYPES), "or")
            raise CommandError(f"{output}: the name must end in {known}.", returncode=2)
        page = pdf.Page(options["layout"], options["paper"])
        try:
            evaluated = open_path(options["file"])
            output.write_bytes(formats.export(evaluated, extension, page))
        except Refused as error:
            raise CommandError(f"{options['file']}: {error}", returncode=2) from None
        except OSError as error:
            raise CommandError(f"{output}: {error.strerror}.", returncode=2) from None
        self.stdout.write(f"Wrote {output}: {evaluated.verdict.status}, {evaluated.verdict.total}")
