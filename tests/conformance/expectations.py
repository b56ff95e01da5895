"""Sets what a case expects against what the tree holds."""

from decimal import Decimal

from rules.battlescribe.values import text
from tests.conformance import snapshots

#: These lists are matched by a key, and may be given in part. Others are matched in order, whole.
KEYED = ("costs", "costLimits", "characteristics")
ERROR_KEYS = {"errors", "errorsContain", "errorCount"}


class Failure(Exception):
    pass


def check_state(session, expected):
    expected = expected or {}
    state = {key: value for key, value in expected.items() if key not in ERROR_KEYS}
    _compare(state, snapshots.roster(session), "roster")
    _check_errors(expected, snapshots.errors(session.tree))


def check_file(session, expected):
    raise Failure("an export is to match another program's file byte for byte, which ours does not")


def _check_errors(expected, errors):
    """Silence about errors asserts that there are none."""
    count = expected.get("errorCount", len(errors) if ERROR_KEYS & expected.keys() else 0)
    if len(errors) != count:
        raise Failure(f"expected {count} errors, found {errors}")
    for key in ("errors", "errorsContain"):
        left = list(errors)
        for wanted in expected.get(key) or ():
            match = next((error for error in left if _is_error(wanted, error)), None)
            if match is None:
                raise Failure(f"expected the error {wanted}, found {errors}")
            left.remove(match)
        if left and key == "errors" and key in expected:
            raise Failure(f"unexpected errors {left}")


def _is_error(wanted, error):
    # YAML reads the key `on` as True.
    wanted = {"on" if key is True else key: value for key, value in wanted.items()}
    if unknown := wanted.keys() - {"on", "from", "messageContains"}:
        raise Failure(f"unknown assertion {sorted(unknown)} on an error")
    return (
        wanted.get("on", error["on"]) in (error["on"], error["on"].split()[0])
        and wanted.get("from", error["from"]) == error["from"]
        and wanted.get("messageContains", "") in error["message"]
    )


def _compare(expected, found, path):
    if isinstance(expected, dict):
        for key, value in expected.items():
            if key not in found:
                raise Failure(f"unknown assertion {path}.{key}")
            compare = _compare_keyed if key in KEYED and value else _compare
            compare(value, found[key], f"{path}.{key}")
    elif isinstance(expected, list):
        if len(expected) != len(found):
            names = [item.get("name") for item in found]
            raise Failure(f"{path}: expected {len(expected)}, found {len(found)}: {names}")
        for n, pair in enumerate(zip(expected, found, strict=True)):
            _compare(*pair, f"{path}[{n}]")
    elif not _same(expected, found):
        raise Failure(f"{path}: expected {expected!r}, found {found!r}")


def _compare_keyed(expected, found, path):
    for wanted in expected:
        key = "typeId" if "typeId" in wanted else "name"
        match = next((item for item in found if item[key] == wanted[key]), None)
        if match is None:
            raise Failure(f"{path}: {wanted[key]} is missing")
        _compare(wanted, match, f"{path}[{wanted[key]}]")


def _same(expected, found):
    if isinstance(found, Decimal):
        return Decimal(str(expected)) == found
    return text(expected) == text(found)
