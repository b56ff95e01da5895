"""Makes the files that later releases must open: `python -m tests.released.make FOLDER`.

Run it once for each release. The files of an earlier release are never made again.
"""

import json
import lzma
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import django


def main(folder):
    folder.mkdir(exist_ok=True)
    if (folder / "backup.zip").exists():
        sys.exit(f"{folder} is made already.")
    # These settings give a new, temporary store.
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", TEST_DATABASE_URL="")
    django.setup()
    from django.apps import apps
    from django.conf import settings

    from builder.accounts.settings import PASSWORD_HASHERS
    from builder.exports.exporters import EXPORTERS
    from builder.upkeep.services import backup
    from builder.upkeep.services.store import prepare
    from tests.released import club, contents

    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    prepare()
    (folder / "list.json").write_bytes(EXPORTERS["json"].export(club.populate()))
    empty = [m for m in apps.get_models(include_auto_created=True) if not m.objects.exists()]
    assert not empty, f"Give these a row in tests/released/club/: {empty}"
    (folder / "contents.json").write_text(json.dumps(contents.contents(), indent=1) + "\n")
    backup.write(folder / "backup.zip")
    compact = settings.DATA / "compact.sqlite3"
    with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as store:
        store.execute("VACUUM INTO ?", [str(compact)])
    (folder / "store.xz").write_bytes(lzma.compress(compact.read_bytes()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
