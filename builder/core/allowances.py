"""Rate limits that weigh what is done, rather than count requests."""

import time
from dataclasses import dataclass

from django.core.cache import cache

from rules.engine.limits import Refused


class UsedUp(Refused):
    def __init__(self, message: str, wait: int) -> None:
        super().__init__(message)
        #: Seconds until the allowance starts afresh.
        self.wait = wait


@dataclass(frozen=True)
class Allowance:
    """So much in a period, which starts with its first use. The last use may overdraw it."""

    key: str
    most: float
    seconds: int

    def require(self, message: str) -> None:
        spent, left = self._state()
        if spent >= self.most:
            raise UsedUp(message, int(left) + 1)

    def spend(self, amount: float) -> None:
        spent, left = self._state()
        cache.set(self.key, (spent + amount, time.time() + left), int(left) + 1)

    def _state(self) -> tuple[float, float]:
        """What is spent, and the seconds that are left."""
        spent, ends = cache.get(self.key, (0, 0))
        return (spent, left) if (left := ends - time.time()) > 0 else (0, self.seconds)
