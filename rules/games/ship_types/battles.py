"""Many battles between the same ships, fought in step: each array has a row for each battle.

The odds and the log both come from here. For the log, one battle is fought with a `Log` attached.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rules.games.ship_types.log import Log
from rules.games.ship_types.rulings import Procedure, Rulings
from rules.games.ship_types.ships import Ship

Ints = NDArray[np.intp]


class Battles:
    """A squadron is the ships of one class on one side.

    `line` keeps each squadron's living ships at its front, so that a random target is one look-up
    however large the fleets are.
    """

    def __init__(
        self,
        ships: Sequence[Ship],
        procedure: Procedure,
        rulings: Rulings,
        number: int,
        seed: int,
        log: Log | None = None,
    ) -> None:
        self.procedure, self.rulings, self.log = procedure, rulings, log
        self.random = np.random.Generator(np.random.PCG64(seed)).random
        classes = procedure.firing_order
        self.classes = len(classes)
        self.ships = ships = sorted(ships, key=lambda s: (s.side, classes.index(s.kind)))
        self.side = np.array([ship.side for ship in ships])
        self.kind = np.array([classes.index(ship.kind) for ship in ships])
        self.light = np.array([ship.light_weapons for ship in ships])
        self.scout = np.array([ship.electronic_warfare for ship in ships])
        self.light_miss = np.array([procedure.light_weapons_miss.get(key, 0) for key in classes])
        self.squadron = self.side * self.classes + self.kind
        sizes = np.bincount(self.squadron, minlength=2 * self.classes)
        self.start = np.cumsum(sizes) - sizes
        self.first_target = np.array([_firsts(rulings.targets[key], classes) for key in classes])
        self.dependants = _dependants(() if rulings.fighters_outlive_carrier else ships)

        #: The hits that each ship can still take, shields included.
        health = np.array([ship.shields + rulings.hits for ship in ships], np.int16)
        self.health = np.tile(health, (number, 1))
        self.line = np.tile(np.arange(len(ships), dtype=np.int16), (number, 1))
        #: Where each ship stands in `line`.
        self.place = self.line.copy()
        self.living = np.tile(sizes, (number, 1))
        #: For each side, a bit for each class that it still has.
        bits = (sizes.reshape(2, -1) > 0) @ (1 << np.arange(self.classes))
        self.present = np.tile(bits, (number, 1))
        self.bonus = np.zeros((number, 2), np.intp)
        self.rounds = np.zeros(number, np.intp)

    def fight(self) -> None:
        members = [np.flatnonzero(self.kind == kind) for kind in range(self.classes)]
        while (battles := np.flatnonzero(self.present.all(axis=1))).size:
            self.rounds[battles] += 1
            if self.log:
                self.log.round(int(self.rounds[0]))
            self._electronic_warfare(battles)
            for ships in filter(len, members):
                self._volley(battles, ships)

    def wins(self, side: int) -> int:
        return int(np.count_nonzero(self.present[:, side]))

    def mean_survivors(self, side: int, kind: str) -> float:
        squadron = side * self.classes + self.procedure.firing_order.index(kind)
        return float(self.living[:, squadron].mean())

    def survivors(self) -> list[Ship]:
        """Those of the first battle."""
        return [self.ships[number] for number in np.flatnonzero(self.health[0] > 0)]

    def _below(self, limit: Ints | int, size: int) -> Ints:
        return (self.random(size) * limit).astype(np.intp)

    def _roll(self, size: int) -> Ints:
        return self._below(self.rulings.die, size) + 1

    def _electronic_warfare(self, battles: Ints) -> None:
        scouts = np.flatnonzero(self.scout)
        lead = (self.health[np.ix_(battles, scouts)] > 0) @ (1 - 2 * self.side[scouts])
        roll, leader = self._roll(battles.size), (lead < 0).astype(np.intp)
        bonus = (roll < abs(lead)) * self.procedure.electronic_warfare_bonus
        self.bonus[battles] = 0
        self.bonus[battles, leader] = bonus
        if self.log and lead[0]:
            self.log.electronic_warfare(
                int(leader[0]), int(abs(lead[0])), int(roll[0]), int(bonus[0])
            )

    def _volley(self, battles: Ints, ships: Ints) -> None:
        """The ships of one class fire, both sides shuffled together."""
        dead = self.health[np.ix_(battles, ships)] <= 0
        order = np.argsort(self.random(dead.shape) + dead, axis=1)
        turns = ships.size - int(dead.sum(axis=1).min())
        for firers in ships[order.T[:turns]]:
            enemies = self.present[battles, 1 - self.side[firers]]
            able = np.flatnonzero((self.health[battles, firers] > 0) & (enemies > 0))
            if able.size:
                self._fire(battles[able], firers[able], enemies[able])

    def _fire(self, battles: Ints, firers: Ints, enemies: Ints) -> None:
        """One shot in each of the battles."""
        size, side = battles.size, self.side[firers]
        kind = self.first_target[self.kind[firers], enemies]
        squadron = (1 - side) * self.classes + kind
        chosen = self.start[squadron] + self._below(self.living[battles, squadron], size)
        targets = self.line[battles, chosen].astype(np.intp)
        roll, bonus, further = self._roll(size), self.bonus[battles, side], self._roll(size)
        hit = roll + bonus >= self.rulings.to_hit
        lost_on = self.light[firers] * self.light_miss[kind]
        struck = np.flatnonzero(hit & (further > lost_on))
        if self.log:
            self.log.shot(
                self.ships[firers[0]],
                self.ships[targets[0]],
                roll=int(roll[0]),
                bonus=int(bonus[0]),
                further=int(further[0]) if hit[0] and lost_on[0] else None,
                left=int(self.health[0, targets[0]]) - 1 if struck.size else None,
            )
        if struck.size:
            self._damage(battles[struck], targets[struck])

    def _damage(self, battles: Ints, ships: Ints) -> None:
        self.health[battles, ships] = left = self.health[battles, ships] - 1
        battles, ships = battles[left == 0], ships[left == 0]
        self._remove(battles, ships)
        if not self.dependants.size:
            return
        carried = self.dependants[ships]
        for fighters in carried.T[(carried >= 0).any(axis=0)]:
            lost = (fighters >= 0) & (self.health[battles, fighters] > 0)
            self.health[battles[lost], fighters[lost]] = 0
            self._remove(battles[lost], fighters[lost])
            if self.log and lost[0]:
                self.log.lost_with_carrier(self.ships[fighters[0]])

    def _remove(self, battles: Ints, ships: Ints) -> None:
        """The last living ship of the squadron takes the place of the one destroyed."""
        squadron, gap = self.squadron[ships], self.place[battles, ships]
        self.living[battles, squadron] = living = self.living[battles, squadron] - 1
        last = self.line[battles, self.start[squadron] + living]
        self.line[battles, gap], self.place[battles, last] = last, gap
        self.present[battles, self.side[ships]] -= (living == 0) << self.kind[ships]


def _firsts(order: Sequence[str], classes: Sequence[str]) -> list[int]:
    """The class to fire at, for each set of classes that the enemy could have."""
    ranked = [classes.index(key) for key in order]
    return [next((k for k in ranked if bits >> k & 1), 0) for bits in range(1 << len(classes))]


def _dependants(ships: Sequence[Ship]) -> Ints:
    """A row for each ship: the fighters that it deployed, padded with -1."""
    rows: dict[Ship, list[int]] = {ship: [] for ship in ships}
    for number, ship in enumerate(ships):
        if ship.carrier:
            rows[ship.carrier].append(number)
    width = max(map(len, rows.values()), default=0)
    return np.array([row + [-1] * (width - len(row)) for row in rows.values()], np.intp)
