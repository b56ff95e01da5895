import hypothesis
import pytest
import schemathesis
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection, transaction
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.cast import newest
from tests.support.lists import fleet

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def test_the_schema_is_valid_and_has_no_warnings(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")


@pytest.fixture
def application(db, settings, monkeypatch):
    """The site in this process. As with Django's test client, requests keep the connection."""
    settings.API_RATE = ""
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)
    return get_wsgi_application()


@pytest.mark.postgresql
def test_generated_requests_find_no_server_error_and_no_mismatch(
    api, club, event, new_event, narn, application
):
    submission = {"format": event.format, "list": narn.pk}
    handed_in = api.owner(f"POST {event.url}submissions/", submission, 201)["submission"]
    api.owner(f"PUT clubs/{club.pk}/library/{narn.pk}/")
    ids = {"list_id": narn.pk, "club_id": club.pk, "event_id": event.id, "number": 1}
    ids |= {"format_id": event.format, "submission_id": handed_in["id"], "entry_key": "narn/gquan"}
    ids |= {"key": "acta", "version": newest("acta").version}
    file = fleet("narn", "narn/katoc")
    good = {"check": file, "create_list": file, "replace_list": file, "submit": submission}
    good |= {"create_event": new_event, "edit_list": {"op": "more", "id": "flag"}}
    good |= {"review": {"status": "accepted"}, "create_club": {"name": "Another"}}
    good |= {"create_format": {"name": "More"}, "replace_format": {"name": "More"}}
    battle = api.owner("POST battles/", {"list": narn.pk}, 201)
    ids["battle_id"] = battle["id"]
    good |= {"start_battle": {"list": narn.pk}, "change_side": {"player": "Sam"}}
    good |= {"join_battle": {"token": battle["sides"][1]["token"]}}
    good |= {"change_battle": {"both_sides": True}, "make_move": {"id": "a", "stage": 1}}
    good |= {"confirm_result": {"scores": [1, 0], "winner": 0}}
    queries = {"used_before": {"id": "flag"}}
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", application)
    headers = {"Authorization": f"Bearer {api.owner.secret}", "If-Match": "*"}
    headers["Accept-Encoding"] = "identity"  # The in-process client cannot decompress.

    def send(case):
        case.path_parameters = {name: ids[name] for name in case.path_parameters or ()}
        with transaction.atomic():
            response = case.call_and_validate(headers=headers, checks=CHECKS)
            transaction.set_rollback(True)
        return response

    for result in schema.get_all_operations():
        operation = result.ok()
        name = operation.definition.raw["operationId"]
        sent = {"body": good[name], "media_type": "application/json"} if name in good else {}
        sent["query"] = queries.get(name, {})
        real = {parameter.name: ids[parameter.name] for parameter in operation.path_parameters}
        assert send(operation.Case(path_parameters=real, **sent)).status_code < 300, operation.label
        modes = schemathesis.GenerationMode if operation.body or operation.query else ()
        if cases := [operation.as_strategy(generation_mode=mode) for mode in modes]:
            hypothesis.settings(
                max_examples=10,
                phases=[hypothesis.Phase.generate],
                suppress_health_check=list(hypothesis.HealthCheck),
            )(hypothesis.given(st.one_of(cases))(lambda case: send(case) and None))()
