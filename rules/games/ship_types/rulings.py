"""The simulator's constraint kinds: the printed procedure, and our rulings on its gaps."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Entry, Key, Name, Record
from rules.engine.force import Force
from rules.engine.limits import Refused
from rules.engine.rule import Rule
from rules.engine.sheet import Table
from rules.engine.text import counted, listed

MOST_FACES = 20
MOST_HITS = 10
MOST_CLASSES = 10


class Traits(Record):
    """Which of an entry's traits gives it each ability in battle."""

    shield: Name = "Shield"
    electronic_warfare: Name = "Electronic warfare"
    light_weapons: Name = "Light weapons"

    def shields_of(self, entry: Entry) -> int:
        """One, unless a number follows the trait."""
        return entry.rating(self.shield) or int(self.shield in entry.traits)


class Procedure(Rule):
    """The printed order of battle. Its keys are ship classes, which are entries' `kind`s."""

    kind = "battle-procedure"
    exclusive = True
    firing_order: Annotated[tuple[Key, ...], Field(min_length=1, max_length=MOST_CLASSES)]
    electronic_warfare_bonus: Annotated[int, Field(ge=0, le=MOST_FACES)]
    #: By the target's class, the highest further roll on which a light weapon's hit is lost.
    light_weapons_miss: dict[Key, Annotated[int, Field(ge=0, le=MOST_FACES)]]
    traits: Traits = Traits()

    def verify(self, catalogue: Catalogue) -> None:
        if len(set(self.firing_order)) < len(self.firing_order):
            raise ValueError("a class appears twice in the firing order")
        for key in self.light_weapons_miss:
            if key not in self.firing_order:
                raise ValueError(f"“{key}” is not a class in the firing order")

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        traits, classes = (
            self.traits,
            {k: wording.kind_name(k, catalogue) for k in self.firing_order},
        )
        yield f"Ships fire in this order: {', then '.join(classes.values())}."
        yield f"Each “{traits.shield}” that a ship has absorbs one hit."
        yield f"“{traits.electronic_warfare}” gives +{self.electronic_warfare_bonus} to hit."
        misses = ((name, self.light_weapons_miss.get(key)) for key, name in classes.items())
        if rolls := [f"{listed(range(1, n + 1), 'or')} against {name}" for name, n in misses if n]:
            yield (
                f"A hit by a ship with “{traits.light_weapons}” is lost on a further roll of "
                f"{'; '.join(rolls)}."
            )

    @property
    def light_weapons(self) -> str:
        misses = ((key, self.light_weapons_miss.get(key)) for key in self.firing_order)
        parts = [f"{listed(range(1, n + 1), 'or')} against {k.upper()}" for k, n in misses if n]
        return f"A hit is lost on a further roll of {'; '.join(parts)}" if parts else "No effect"


class Rulings(Rule):
    """The figures that the rule does not give. They are the simulator's defaults."""

    kind = "battle-rulings"
    exclusive = True
    die: Annotated[int, Field(ge=2, le=MOST_FACES)]
    to_hit: Annotated[int, Field(ge=1, le=MOST_FACES)]
    #: The hits that destroy a ship with no shield left.
    hits: Annotated[int, Field(ge=1, le=MOST_HITS)]
    fighters_outlive_carrier: bool
    #: By the firer's class.
    targets: dict[Key, tuple[Key, ...]]

    def verify(self, catalogue: Catalogue) -> None:
        self.require_an_end(sorted(self.targets))

    def require_an_end(self, classes: Sequence[str]) -> None:
        if self.to_hit > self.die:
            raise Refused(
                f"A d{self.die} never rolls {self.to_hit}, so a battle could not end. "
                "Lower the number to hit, or use a larger die."
            )
        for key in classes:
            order = self.targets.get(key, ())
            if strays := [other for other in order if other not in classes]:
                raise Refused(
                    f"The targets of {key.upper()} include “{strays[0][:20]}”, which is not a "
                    f"class. The classes are {spelled(classes)}."
                )
            if missing := [other for other in classes if other not in order]:
                raise Refused(
                    f"The targets of {key.upper()} leave out {spelled(missing)}, so a battle "
                    "might never end. Name every class."
                )
            if len(order) > len(classes):
                raise Refused(f"The targets of {key.upper()} name a class twice. Name each once.")

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        yield f"A shot hits on {self.to_hit} or more on a d{self.die}."
        yield f"A ship with no shield left is destroyed by {counted(self.hits, 'hit')}."
        fate = "fight on" if self.fighters_outlive_carrier else "are lost too"
        yield f"When a carrier is destroyed, its fighters {fate}."
        names = (f"{k.upper()} for {wording.kind_name(k, catalogue)}" for k in sorted(self.targets))
        yield f"The chart of targets has {listed(names)}."

    def charts(self) -> tuple[Table, ...]:
        rows = tuple((key.upper(), spelled(order)) for key, order in sorted(self.targets.items()))
        return (Table(f"Target order ({self.row.name})", ("Firer", "Targets"), rows),)


def traits_in(force: Force) -> Traits:
    procedures = force.rules_of(Procedure)
    return procedures[0].traits if procedures else Traits()


def spelled(classes: Sequence[str]) -> str:
    return ", ".join(key.upper() for key in classes)
