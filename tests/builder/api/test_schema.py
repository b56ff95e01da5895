import hypothesis
import pytest
import schemathesis
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection, transaction
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support import api_scene, swagger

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
def test_generated_requests_find_no_server_error_and_no_mismatch(api, application):
    scene = api_scene.build(api)
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", application)
    # The in-process client cannot decompress.
    headers = {"If-Match": "*", "Accept-Encoding": "identity"}

    def send(case, ids, caller):
        case.path_parameters = {name: ids[name] for name in case.path_parameters or ()}
        token = {"Authorization": f"Bearer {caller.secret}"}
        with transaction.atomic():
            response = case.call_and_validate(headers=headers | token, checks=CHECKS)
            transaction.set_rollback(True)
        return response

    def try_out(operation, ids, caller):
        [body, *_] = swagger.bodies(operation.definition.raw, schema.raw_schema)
        sent = {"body": api_scene.with_ids(body, ids), "media_type": "application/json"}
        real = {parameter.name: ids[parameter.name] for parameter in operation.path_parameters}
        query = {one.name: ids[one.name] for one in operation.query if one.is_required}
        good = operation.Case(path_parameters=real, query=query, **({} if body is None else sent))
        assert send(good, ids, caller).status_code < 300, operation.label
        modes = schemathesis.GenerationMode if operation.body or operation.query else ()
        if cases := [operation.as_strategy(generation_mode=mode) for mode in modes]:
            hypothesis.settings(
                max_examples=10,
                phases=[hypothesis.Phase.generate],
                suppress_health_check=list(hypothesis.HealthCheck),
            )(hypothesis.given(st.one_of(cases))(lambda case: send(case, ids, caller) and None))()

    for result in schema.get_all_operations():
        operation = result.ok()
        with api_scene.ready_for(operation.definition.raw["operationId"], api, scene) as ready:
            try_out(operation, *ready)
