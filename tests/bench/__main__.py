"""`make bench`: medians on PostgreSQL, in-process, as ratios to the empty page in the same run."""

import os
import sys

from tests.support import postgres

if not postgres.programs():
    sys.exit("The benchmark needs PostgreSQL's server, which is not installed.")

with postgres.Postgres(durable=True) as database:
    os.environ["TEST_DATABASE_URL"] = database.url
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"

    import django

    django.setup()

    from builder.config.store import prepare
    from tests.bench import pages

    prepare()
    within = pages.main()
    django.db.connection.close_pool()
sys.exit(0 if within else 1)
