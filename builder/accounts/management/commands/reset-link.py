from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from builder.accounts.adapter import reset_path
from builder.accounts.models import User

DEFAULT_URL = "http://127.0.0.1:8000"


class Command(BaseCommand):
    help = "Prints a link with which a user sets a new password. It works once, for three days."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", metavar="USERNAME")

    def handle(self, *args: str, **options: Any) -> None:
        name, active = options["username"], User.objects.filter(is_active=True)
        user = active.filter(username=name).first() or active.filter(username__iexact=name).first()
        if not user:
            raise CommandError(f"No active account is named {name}.", returncode=2)
        key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
        self.stdout.write((settings.PUBLIC_URL or DEFAULT_URL) + reset_path(key))
        if not settings.PUBLIC_URL:
            self.stderr.write(f"BATTLELINE_URL is not set, so the link assumes {DEFAULT_URL}.")
