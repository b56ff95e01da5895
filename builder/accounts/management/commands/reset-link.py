from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from builder.accounts.models import User
from builder.accounts.resets import reset_path

DEFAULT_URL = "http://127.0.0.1:8000"


class Command(BaseCommand):
    help = "Prints a link with which a user sets a new password. It works once, for three days."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", metavar="USERNAME")

    def handle(self, *args: str, **options: Any) -> None:
        name = options["username"]
        found = [user for user in User.objects.named(name) if user.is_active]
        if not found:
            raise CommandError(f"No active account is named {name}.", returncode=2)
        if len(found) > 1:
            names = " or ".join(user.username for user in found)
            raise CommandError(f"Spell the name exactly: {names}.", returncode=2)
        self.stdout.write((settings.PUBLIC_URL or DEFAULT_URL) + reset_path(found[0]))
        if not settings.PUBLIC_URL:
            self.stderr.write(f"BATTLELINE_URL is not set, so the link assumes {DEFAULT_URL}.")
