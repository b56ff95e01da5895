"""Under a WSGI server other than `battleline serve`, whose own front is tried in tests/faults."""

import io

import pytest

from builder.core import bodies


def received(**environ):
    environ = {"PATH_INFO": "/import/", "wsgi.input": io.BytesIO(b"notes=Hold"), **environ}
    bodies.receive(environ, io.BytesIO())
    return environ


def test_a_whole_body_is_passed_on():
    environ = received(CONTENT_LENGTH="10")
    assert (environ[bodies.FAILURE], environ["wsgi.input"].read()) == (None, b"notes=Hold")


@pytest.mark.parametrize(
    ("environ", "status", "says"),
    [
        ({"CONTENT_LENGTH": "11"}, 400, "Only part of the request arrived"),
        ({"HTTP_TRANSFER_ENCODING": "chunked"}, 411, "Content-Length"),
        ({"CONTENT_LENGTH": "30000000", "CONTENT_TYPE": "multipart/form-data"}, 413, "20 MB"),
    ],
)
def test_any_other_is_refused_with_its_cause(db, client, environ, status, says):
    reply = client.post("/import/", **{bodies.FAILURE: received(**environ)[bodies.FAILURE]})
    assert (reply.status_code, says in reply.text) == (status, True)
