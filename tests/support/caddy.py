"""Caddy, with the Caddyfile that docs/hosting.md shows, on loopback and without HTTPS."""

import json
import os
import re
import socket
import subprocess
import textwrap
from contextlib import contextmanager

from tests.faults.writers import wait_until
from tests.support.postgres import free_port
from tests.support.server import ROOT


def documented():
    guide = (ROOT / "docs/hosting.md").read_text()
    return textwrap.dedent(re.search(r"`Caddyfile` is:\n\n((?:    .*\n)+)", guide)[1])


@contextmanager
def caddy(folder, upstream):
    """Gives the port at which it passes requests on to the port `upstream`."""
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    options, port = {"cwd": folder, "env": {"PATH": os.environ["PATH"], **home}}, free_port()
    # `adapt` only parses. What it gives is then moved to loopback, and wants no certificate.
    (folder / "Caddyfile").write_text(documented())
    config = json.loads(subprocess.check_output(["caddy", "adapt"], **options))
    [site] = config["apps"]["http"]["servers"].values()
    [route] = site["routes"]
    assert route.pop("match") == [{"host": ["lists.example"]}]
    [target] = route["handle"][0]["routes"][0]["handle"][0]["upstreams"]
    assert target == {"dial": "127.0.0.1:8000"}
    target["dial"] = f"127.0.0.1:{upstream}"
    site |= {"listen": [f"127.0.0.1:{port}"], "automatic_https": {"disable": True}}
    config["admin"] = {"disabled": True}
    (folder / "caddy.json").write_text(json.dumps(config))

    def listening():
        assert process.poll() is None, (folder / "caddy.log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with (folder / "caddy.log").open("w") as log:
        command = ["caddy", "run", "--config", "caddy.json"]
        process = subprocess.Popen(command, stderr=log, **options)
    try:
        wait_until(listening)
        yield port
    finally:
        process.kill()
        process.wait()
