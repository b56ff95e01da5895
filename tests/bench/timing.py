"""Times requests in turns, so that a busy moment on the machine falls on all of them alike."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from django.test import Client

from builder.accounts.models import User

ROUNDS = 24


@dataclass
class Case:
    name: str
    #: Called with a new number each time, so that no two requests need be alike.
    request: Callable
    target: float | None = None
    per_round: int = 8
    #: What the ratio is taken to, if not the first case.
    against: "Case | None" = None
    #: Called, untimed, before each request.
    before: Callable | None = None
    times: list = field(default_factory=list)

    @property
    def median(self):
        return statistics.median(self.times)


def signed_in(name):
    user = User.objects.get_or_create(username=name)[0]
    client = Client(headers={"Accept-Encoding": "gzip"})
    client.force_login(user)
    return user, client


def measure(cases, clock=time.perf_counter):
    """Prints a table, and says whether every case is within its target."""
    number = 0
    for lap in range(ROUNDS + 1):
        for case in cases:
            for _ in range(case.per_round):
                number += 1
                if case.before:
                    case.before(number)
                started = clock()
                response = case.request(number)
                took = clock() - started
                assert response.status_code == 200, (case.name, response.status_code)
                if lap:
                    case.times.append(took * 1000)
    print(f"{'':58}{'ms':>8}{'ratio':>8}{'target':>8}")
    within = True
    for case in cases:
        ratio = case.median / (case.against or cases[0]).median
        missed = case.target is not None and ratio > case.target
        within &= not missed
        target = f"{case.target:g}x" if case.target else ""
        print(f"{case.name:58}{case.median:8.2f}{ratio:7.1f}x{target:>8}{'  MISSED' * missed}")
    return within
