"""`make bench`: medians on PostgreSQL, in-process, as ratios to the empty page in the same run."""

import argparse
import importlib
import os
import sys
from unittest import mock

from tests.support import postgres

parser = argparse.ArgumentParser(prog="make bench ARGS=")
parser.add_argument("part", nargs="?", default="pages", choices=["pages", "scale", "load"])
parser.add_argument("--data", action="append", default=[], help="BattleScribe data to time")
parser.add_argument("--roster", action="append", default=[], nargs=2, metavar=("DATA", "ROSTER"))
parser.add_argument("--players", type=int, default=100, help="for load")
parser.add_argument("--seconds", type=int, default=40, help="for load")
options = parser.parse_args()
part = "battlescribe" if options.data or options.roster else options.part

if not postgres.programs():
    sys.exit("The benchmark needs PostgreSQL's server, which is not installed.")

with postgres.Postgres(durable=True) as database:
    os.environ["TEST_DATABASE_URL"] = database.url
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"

    import django

    django.setup()

    from builder.upkeep.services.store import prepare

    prepare()
    # Warms up as a server process does, but with no thread that would outlive the database.
    with mock.patch("builder.tasks.supervisor.start"):
        importlib.import_module("builder.config.wsgi")
    within = importlib.import_module(f"tests.bench.{part}").main(options)
    django.db.connection.close_pool()
sys.exit(0 if within else 1)
