"""Every example on the docs page and in the manual works when it is sent."""

import json
import re
import shlex
from pathlib import Path
from urllib.parse import urlencode

import pytest
from jsonschema import Draft202012Validator

from builder.api.examples import BODIES
from tests.support import api_scene, swagger

ROOT = Path(__file__).parents[3]
HOW_TO_MEND = """
Give the operation a body that works in builder/api/examples.py, with a word such as LIST_ID for
the id of something of the caller's. In tests/support/api_scene.py, make what it acts on and name
its id in `build`; use BEFORE if it needs another state, and CALLERS if the owner may not send it.

In docs/api.md, JSON is sent to the last `POST path`, `PUT path` or curl command before it. A path
starts after /api/v1/, with capitals for its ids. JSON with a “…” in it is an answer, and not sent.
"""
EXAMPLE = re.compile(
    r"^    (?P<curl>curl (?:.*\\\n)*.*)"
    r"|`(?P<method>GET|POST|PUT|PATCH|DELETE) (?P<path>[^`\s]+)`"
    r"|(?:`|^    )(?P<json>\{\"[^`\n]*\":[^`\n]*)",
    re.MULTILINE,
)


class Sender:
    """Sends each request to the scene as it was built, and collects the faults."""

    def __init__(self, api):
        self.api, self.ids, self.faults = api, api_scene.build(api), []
        self.document = api.visitor("GET schema/")
        self.operations = {
            (method.upper(), path): operation
            for path, route in self.document["paths"].items()
            for method, operation in route.items()
        }

    def route(self, method, path):
        """The schema's route for one that is written as `lists/ID/edits/`."""
        wanted = "/api/v1/" + path.partition("?")[0].removeprefix("/api/v1/")
        for route in self.operations:
            if route[0] == method and re.fullmatch(re.sub(r"\{\w+\}", "[A-Z]+", route[1]), wanted):
                return route
        pytest.fail(f"The API has no {method} {path}.\n{HOW_TO_MEND}")

    def send(self, route, body, *, signed_in=True):
        (method, path), operation = route, self.operations[route]
        name = operation["operationId"]
        with api_scene.ready_for(name, self.api, self.ids) as (ids, caller):
            given = {"path": {}, "query": {}, "header": {}}
            for parameter in operation["parameters"]:
                key, value = parameter["name"], swagger.filled_in(parameter)
                if value is None and parameter.get("required"):
                    assert key in ids, f"{name} needs a {key}.\n{HOW_TO_MEND}"
                    value = ids[key]
                if value is not None:
                    given[parameter["in"]][key] = str(value).lower() if value is True else value
            data = "" if body is None else json.dumps(api_scene.with_ids(body, ids))
            address = f"{path.format(**given['path'])}?{urlencode(given['query'])}"
            reply = (caller if signed_in else self.api.visitor).generic(
                method, address, data, "application/json", headers=given["header"]
            )
        if reply.status_code >= 300 or str(reply.status_code) not in operation["responses"]:
            self.faults.append(
                f"{name}: {method} {path} {data} -> {reply.status_code} {reply.text}"
            )
        elif data:
            self.check_against_schema(operation, json.loads(data))

    def check_against_schema(self, operation, body):
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        validator = Draft202012Validator({**schema, "components": self.document["components"]})
        for error in validator.iter_errors(body):
            self.faults.append(f"{operation['operationId']} breaks its schema: {error.message}")

    def send_curl(self, command):
        *options, url = shlex.split(command.replace("\\\n", " "))[1:]
        given = dict(zip(options[::2], options[1::2], strict=True))
        assert set(given) <= {"-H", "-X", "-d", "--data-binary"}, command
        data = given.get("-d") or given.get("--data-binary") or "null"
        body = json.loads((ROOT / data[1:]).read_text() if data.startswith("@") else data)
        method = given.get("-X", "GET" if body is None else "POST")
        route = self.route(method, url.removeprefix("http://127.0.0.1:8000"))
        self.send(route, body, signed_in=given.get("-H") == "Authorization: Bearer $TOKEN")
        return route

    def finish(self):
        assert not self.faults, "\n".join([*self.faults, HOW_TO_MEND])


@pytest.fixture
def sender(api, settings):
    settings.API_RATE = ""
    return Sender(api)


def test_every_operation_works_as_the_docs_page_fills_it_in(sender):
    for route, operation in sender.operations.items():
        for body in swagger.bodies(operation, sender.document):
            sender.send(route, body)
    sender.finish()
    assert set(BODIES) <= {operation["operationId"] for operation in sender.operations.values()}


def test_every_example_in_the_manual_works(sender):
    commands = re.findall(r"^    curl .*", (ROOT / "docs/interfaces.md").read_text(), re.MULTILINE)
    manual = "\n".join([*commands, (ROOT / "docs/api.md").read_text()])
    last_write, bodies = None, 0
    for found in EXAMPLE.finditer(manual):
        if found["curl"]:
            last_write = sender.send_curl(found["curl"])
        elif found["method"]:
            route = sender.route(found["method"], found["path"])
            last_write = route if found["method"] not in ("GET", "DELETE") else last_write
        elif "…" not in found["json"]:
            sender.send(last_write, json.loads(found["json"]))
            bodies += 1
    sender.finish()
    assert commands
    assert bodies >= 10


def test_the_example_list_is_legal(api):
    assert api.visitor("POST check/", BODIES["check"])["legal"]
