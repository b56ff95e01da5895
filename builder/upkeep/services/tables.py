"""A migration state's tables, and their rows as JSON that suits either database."""

import base64
import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.db.models.functions import Cast

from rules.engine.limits import Refused

Table = type[models.Model]
#: An app, and the name of one of its migrations.
Node = tuple[str, str]

#: Tables that are not backed up. Nor is the cache's, which has no model. A task's result lasts only
#: a day, and an unfinished deletion or upgrade is found again from the other tables.
LEFT_OUT = {"django_session", "django_tasks_database_dbtaskresult", "tasks_chunk", "tasks_task"}
#: Fields whose values need no conversion for JSON. A JSON column is written as its text,
#: which keeps a JSON null apart from an SQL NULL.
PLAIN = (
    models.BooleanField,
    models.CharField,
    models.IntegerField,
    models.JSONField,
    models.TextField,
)


def at(nodes: Iterable[Node]) -> dict[str, Table]:
    """The models as they were after these migrations, by table."""
    loader, wanted = MigrationLoader(None), set(nodes)
    if unknown := wanted - set(loader.graph.nodes):
        name = ".".join(min(unknown))
        raise Refused(f"It is from a newer Battleline, with the migration {name}. Upgrade first.")
    apps = loader.graph.make_state(sorted(wanted), real_apps=loader.unmigrated_apps).apps
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy and model._meta.db_table not in LEFT_OUT
    }


def fields(table: Table) -> dict[str, Any]:
    return {str(field.column): field for field in table._meta.local_concrete_fields}


def lines(table: Table) -> Iterator[bytes]:
    """One JSON array per row, in the order of `fields`."""
    columns = [
        Cast(field.name, models.TextField())
        if isinstance(field, models.JSONField)
        else field.attname
        for field in fields(table).values()
    ]
    encode = json.JSONEncoder(separators=(",", ":"), default=_text).encode
    for row in table._base_manager.order_by("pk").values_list(*columns).iterator(100):
        yield f"{encode(row)}\n".encode()


def _text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def fill(table: Table, columns: list[str], source: Iterable[bytes]) -> None:
    """Inserts the rows with SQL, because the ORM would overwrite `auto_now` columns."""
    readers = [_reader(fields(table)[column]) for column in columns]
    rows: Any = (
        [read(value) for read, value in zip(readers, json.loads(line), strict=True)]
        for line in source
    )
    quote = connection.ops.quote_name
    target = f"{quote(table._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({places})", rows)


def _reader(field: Any) -> Callable[[object], object]:
    if field.is_relation:
        return _reader(field.target_field)
    if isinstance(field, PLAIN):
        return lambda value: value
    return lambda value: field.get_db_prep_save(field.to_python(value), connection)
