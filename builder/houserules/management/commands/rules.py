from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from builder.accounts.viewer import Viewer
from builder.clubs.models import Club
from builder.games.services import named, visible
from builder.houserules.services import imports
from rules import archives, files, store
from rules.engine.dataformat import GameData
from rules.engine.limits import Refused
from rules.engine.text import counted

WARNINGS_SHOWN = 5


class Command(BaseCommand):
    help = "Adds, exports and lists rule sets."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        add = actions.add_parser("add", help="publish a rule set, or another program's game data")
        add.add_argument("path", metavar="PATH", type=Path)
        add.add_argument("--club", metavar="ID", help="for this club only; public otherwise")
        export = actions.add_parser(
            "export", help="write a rule set as YAML or .json, or data as .zip"
        )
        export.add_argument("key", metavar="ID")
        export.add_argument("--version", dest="number", metavar="N", type=int)
        export.add_argument("-o", "--output", dest="path", metavar="FILE", type=Path, required=True)
        actions.add_parser("list", help="show the published rule sets")

    def handle(self, *args: str, **options: Any) -> None:
        try:
            if options["action"] == "add":
                self.add(options["path"], options["club"], options["verbosity"])
            elif options["action"] == "export":
                self.export(options["key"], options["number"], options["path"])
            else:
                self.show()
        except Refused as error:
            raise CommandError(f"{options['path']}: {error}", returncode=2) from None
        except OSError as error:
            raise CommandError(f"{options['path']}: {error.strerror}.", returncode=2) from None

    def add(self, path: Path, club_id: str | None, verbosity: int) -> None:
        club = Club.objects.filter(pk=club_id).first()
        if club_id is not None and club is None:
            message = f"There is no club “{club_id}”. A club's id follows /clubs/ in its address."
            raise CommandError(message, returncode=2)
        contents = archives.path_files(path, settings.LIMITS)
        for ruleset, new in imports.add(contents, club, self.progress if verbosity else None):
            if new and not ruleset.has_rows:
                self.summarise(store.game_data(ruleset), verbosity > 1)
            self.stdout.write(f"{'Added' if new else 'Already here:'} {ruleset} (id {ruleset.key})")

    def progress(self, step: str, share: float) -> None:
        self.stderr.write(step, style_func=str)

    def summarise(self, data: GameData, in_full: bool) -> None:
        warnings = list(data.warnings)
        shown = warnings if in_full else warnings[:WARNINGS_SHOWN]
        catalogues = counted(len(data.catalogues), "catalogue")
        self.stdout.write(f"{catalogues}, {counted(len(warnings), 'warning')}")
        for warning in shown:
            self.stdout.write(f"  {warning}")
        if more := len(warnings) - len(shown):
            self.stdout.write(f"  And {more:,} more. `battleline rules -v 2 add` shows them all.")
        for feature in data.unsupported:
            self.stdout.write(f"Not evaluated: {feature}")

    def export(self, key: str, number: int | None, path: Path) -> None:
        ruleset = named(Viewer(host=True), key, number)
        if ruleset is None:
            which = f"“{key}”" if number is None else f"“{key}” of version {number}"
            message = f"There is no rule set {which}. `battleline rules list` shows them."
            raise CommandError(message, returncode=2)
        suffix = path.suffix.lower()
        if ruleset.has_rows:
            path.write_bytes(files.write(store.catalogue(ruleset), as_json=suffix == ".json"))
        else:
            data_format = store.data_format(ruleset)
            if suffix != (wanted := f".{data_format.data_extension}"):
                raise Refused(
                    f"{ruleset} is {data_format.name} data, so the name must end in {wanted}."
                )
            path.write_bytes(data_format.write_data(store.packed_data(ruleset)))
        self.stdout.write(f"Wrote {path}: {ruleset}")

    def show(self) -> None:
        columns = (
            "key",
            "version",
            "game__key",
            "holder__club",
            "keeper__user__username",
            "public",
            "name",
        )
        self.stdout.write("id\tversion\tgame\tfor\tname")
        rows = visible(Viewer(host=True)).values_list(*columns)
        for key, version, game, club, player, public, name in rows:
            reach = "everyone" if public else f"club {club}" if club else "no club"
            reach = f"player {player}" if player else reach
            self.stdout.write(f"{key}\t{version}\t{game}\t{reach}\t{name}")
