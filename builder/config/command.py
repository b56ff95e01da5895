"""The `battleline` command: Django's manage.py, on a store that it first makes ready."""

import atexit
import gc
import io
import os
import subprocess
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from builder.config.secret import share_secret
from builder.config.utility import Utility
from rules.engine.limits import Refused

USAGE = """\
usage: battleline COMMAND [--help]

  serve [--port N] [--host H]   run the site
  check [--json] FILE...        say whether lists are legal
  export FILE -o OUT            write a list as PDF, JSON or text
  suggest [--json] FILE         legal lists near this one
  rules add|export|list         move rule sets between servers
  backup FILE                   write the whole store to one file
  restore [--replace] FILE      fill the store from a backup
  tidy [--dry-run]              remove abandoned lists and very old revisions
  reset-link USERNAME           print a link that sets a new password
  createsuperuser               make an account that can open /admin/

`battleline help` also lists Django's own commands."""

#: Commands that run without the store being created or migrated first.
UNPREPARED = {"help", "makemigrations", "migrate", "showmigrations", "sqlmigrate", "version"}
SETTINGS = "DJANGO_SETTINGS_MODULE"
SITE_SETTINGS, CHECK_SETTINGS = "builder.config.settings", "builder.config.check_settings"


def main() -> None:
    # Pydantic would read every installed package's metadata to look for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    arguments = sys.argv[1:]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if arguments in ([], ["--help"], ["-h"], ["--version"]):
        from importlib.metadata import version

        print(version("battleline") if arguments == ["--version"] else USAGE)
        return
    os.environ.setdefault(SETTINGS, CHECK_SETTINGS if _checks_files(arguments) else SITE_SETTINGS)
    try:
        _set_up()
        if arguments[0] not in UNPREPARED and not {"--help", "-h"} & set(arguments):
            _prepare()
    except ImproperlyConfigured as error:
        print(f"Battleline cannot start: {error}", file=sys.stderr)
        sys.exit(2)
    except (OSError, DatabaseError, Refused) as error:
        print(f"Battleline cannot open its store: {error}", file=sys.stderr)
        sys.exit(2)
    Utility(["battleline", *arguments]).execute()


def _checks_files(arguments: list[str]) -> bool:
    files = [argument for argument in arguments[1:] if argument != "--json"]
    return arguments[0] == "check" and bool(files) and not any(f.startswith("-") for f in files)


def _prepare() -> None:
    """The imports need Django to be set up."""
    if os.environ[SETTINGS] != CHECK_SETTINGS:
        from builder.upkeep.services.store import prepare

        prepare()
        share_secret()
        return
    from builder.upkeep.services.readiness import rules_are_ready

    if not rules_are_ready():
        # Only a process with all the apps can prepare a store.
        again = [sys.executable, *sys.orig_argv[1:]]
        sys.exit(subprocess.call(again, env=os.environ | {SETTINGS: SITE_SETTINGS}))


def _set_up() -> None:
    """What is imported stays to the end, so the collector need never go through it."""
    gc.disable()
    django.setup()
    gc.freeze()
    gc.set_threshold(20_000)  # Reading game data makes many objects, and little garbage.
    gc.enable()
    atexit.register(gc.freeze)
