"""Lets something else happen in the middle of a request, at a chosen point and with no waiting."""

import re
from contextlib import contextmanager

from django.apps import apps
from django.db import connection

#: Under a test's own transaction, `atomic` begins with a savepoint.
BEGINS_TO_WRITE = re.compile("SAVEPOINT|INSERT|UPDATE|DELETE")


@contextmanager
def before_the_write(checked_table, meanwhile):
    """Calls `meanwhile` after the table has been read, just before a transaction or a write."""
    state = "waiting"

    def watch(execute, sql, *rest):
        nonlocal state
        if state == "waiting" and sql.startswith("SELECT") and f'"{checked_table}"' in sql:
            state = "checked"
        elif state == "checked" and BEGINS_TO_WRITE.match(sql):
            state = "done"
            meanwhile()
        return execute(sql, *rest)

    with connection.execute_wrapper(watch):
        yield
    assert state == "done"


def stored(*app_labels):
    """Every row of these apps."""
    models = [model for label in app_labels for model in apps.get_app_config(label).get_models()]
    return {model._meta.label: list(model.objects.order_by("pk").values()) for model in models}
