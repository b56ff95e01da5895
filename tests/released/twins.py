"""Two accounts with one name, as release 0.1 allowed on SQLite."""

import json
import sqlite3
from contextlib import closing
from zipfile import ZipFile

from django.contrib.auth.hashers import Argon2PasswordHasher

NAMES = "Émile", "émile"
#: Signs each in with a password of its own, and then removes them.
SIGN_IN = f"""
from django.contrib.auth import authenticate
twins = [authenticate(username=name, password=name * 2) for name in {NAMES!r}]
assert tuple(twin.username for twin in twins) == {NAMES!r}
for twin in twins: twin.delete()
"""


def _rows():
    hasher = Argon2PasswordHasher()
    hasher.memory_cost, hasher.time_cost = 64, 1
    for pk, name in enumerate(NAMES, 100):
        yield {"id": pk, "username": name, "password": hasher.encode(name * 2, hasher.salt())}


def add_to_store(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.row_factory = sqlite3.Row
        first = dict(connection.execute("SELECT * FROM accounts_user").fetchone())
        insert = f"INSERT INTO accounts_user VALUES ({', '.join(f':{name}' for name in first)})"
        connection.executemany(insert, [first | row for row in _rows()])


def added_to_backup(source, target):
    table = "tables/accounts_user.jsonl"
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        files = {name: old.read(name) for name in old.namelist()}
        manifest = json.loads(files["manifest.json"])
        part = manifest["parts"]["accounts_user"]
        first = dict(zip(part["columns"], json.loads(files[table].splitlines()[0]), strict=True))
        for row in _rows():
            files[table] += json.dumps(list((first | row).values())).encode() + b"\n"
            part["rows"] += 1
        for name, content in (files | {"manifest.json": json.dumps(manifest)}).items():
            new.writestr(name, content)
    return target
