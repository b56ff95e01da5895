from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from builder.upkeep.services.retention import Policy, tidy

LIMITS = {
    "visitor_days": "Remove the lists of visitors who have been away for longer than this",
    "revisions": "Keep this many of each list's newest revisions",
    "revision_days": "Keep every revision for this long",
}
MOST = 100_000


class Command(BaseCommand):
    help = "Removes abandoned visitors' lists, the far end of long histories, and expired sessions."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="Only count.")
        for name, text in LIMITS.items():
            default, text = getattr(Policy, name), f"{text} (default: %(default)s)."
            parser.add_argument(_flag(name), type=int, default=default, metavar="N", help=text)

    def handle(self, *args: str, **options: Any) -> None:
        for name in LIMITS:
            if not 2 <= options[name] <= MOST:
                raise CommandError(f"{_flag(name)} must be from 2 to {MOST:,}.", returncode=2)
        policy = Policy(**{name: options[name] for name in LIMITS})
        removed = tidy(policy, dry_run=options["dry_run"])
        self.stdout.write(
            f"{'Would remove' if options['dry_run'] else 'Removed'} "
            f"abandoned lists: {removed.lists:,}, old revisions: {removed.revisions:,}, "
            f"expired sessions: {removed.sessions:,}"
        )


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
