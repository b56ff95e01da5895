"""Everything that a user owns, as a zip of files."""

from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder

from builder.accounts import registry
from builder.accounts.models import User


def write(user: User, file: IO[bytes]) -> None:
    account = {"username": user.username, "email": user.email, "joined": user.date_joined}
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("account.json", _encoded(account))
        for name, content in registry.export(user):
            archive.writestr(name, content if isinstance(content, bytes) else _encoded(content))


def _encoded(content: object) -> bytes:
    """Indented JSON, or compact if indenting would make a list file too large to import."""
    data = DjangoJSONEncoder(ensure_ascii=False, indent=2).encode(content).encode()
    if len(data) <= settings.LIMITS.file_bytes:
        return data
    return DjangoJSONEncoder(ensure_ascii=False, separators=(",", ":")).encode(content).encode()
