"""Seeded forum posts, each with the list that its writer meant.

They take ships' names and dates from the rules, and nothing from the reader.
"""

import random
from collections import Counter
from dataclasses import dataclass, field

from tests.support.lists import bundled
from tests.support.post_wording import (
    ASIDES,
    CLOSINGS,
    FLEETS,
    HEADINGS,
    LEAGUE,
    LEVELS,
    NAMES,
    NUMBERS,
    OPENINGS,
    REMARKS,
    SIZES,
    SWAPS,
)


@dataclass
class Post:
    text: str = ""
    settings: dict = field(default_factory=dict)
    #: Copies by (entry, the entry that holds it, options).
    copies: Counter = field(default_factory=Counter)
    names: set = field(default_factory=set)
    #: The lines of a ship that it sets aside.
    aside: range = range(0)


@dataclass
class Ship:
    hull: str
    count: int
    level: str
    names: list = field(default_factory=list)
    extras: list = field(default_factory=list)
    wing: bool = False
    #: Says that one copy is a variant.
    share: str = ""
    #: Its key in `Post.copies`.
    key: tuple = ()


class Writer:
    def __init__(self, seed):
        self.random, self.post = random.Random(seed), Post()
        self.pick, self.catalogue = self.random.choice, bundled("acta").catalogue

    def chance(self, share):
        return self.random.random() < share

    def write(self):
        fleet, level, points = (
            self.pick(list(FLEETS)),
            self.pick(LEVELS[1:5]),
            self.random.randint(2, 10),
        )
        self.post.settings = {"fleet": fleet, "level": level, "points": points}
        factions = LEAGUE if fleet == "league" else [fleet]
        pool = [e for e in self.catalogue.entries if e.faction in factions and e.level]
        # No writer could tell a League's namesakes apart without their fleet.
        names = Counter(entry.name for entry in pool)
        pool = [entry for entry in pool if names[entry.name] == 1]
        chosen = self.random.sample(pool, self.random.randint(2, 6))
        layout = self.pick([self.lines] * 4 + [self.by_level, self.table, self.sentence])
        layout = self.squadrons if self.chance(0.06) else layout
        ships = [
            self.ship(entry, pool, layout != self.sentence, layout == self.lines)
            for entry in chosen
        ]
        size = self.pick(SIZES).format(n=points, l=level, L=level.title())
        parts = [self.pick(OPENINGS)] * self.chance(0.3)
        parts += [self.pick(HEADINGS).format(fleet=self.pick(FLEETS[fleet]), size=size)]
        parts += [layout(ships)]
        gap = self.pick(["\n", "\n\n"])
        if self.chance(0.1):
            spare = self.pick([entry for entry in pool if entry.kind != "wing"])
            first = gap.join([*parts, ""]).count("\n") + 1
            parts += [self.pick(ASIDES).format(self.hull(spare, pool))]
            self.post.aside = range(first, first + parts[-1].count("\n") + 1)
        parts += [self.pick(CLOSINGS).format(n=points, ship=ships[0].hull)] * self.chance(0.5)
        text = gap.join(parts)
        if self.chance(0.05):
            text = "\n".join(f"> {line}" for line in text.splitlines())
        self.post.text = text.replace("'", "\u2019") if self.chance(0.2) else text
        return self.post

    def ship(self, entry, pool, detailed, varied):
        ship = Ship(self.hull(entry, pool), self.pick([1, 1, 1, 2, 2, 3, 4] * 3 + [6]), entry.level)
        ship.wing, options = entry.kind == "wing", {}
        if entry.per_purchase > 1 and not ship.wing:
            ship.count = self.pick([1, 3])
        known = self.catalogue.options_of[entry.key]
        if detailed and not ship.wing:
            if self.chance(0.25):
                free = [name for name in NAMES if name not in self.post.names]
                ship.names = self.random.sample(free, ship.count) if len(free) > 6 else []
                if ship.count > 1 and self.chance(0.2):
                    stem = self.pick([f"{ship.hull} " if ship.hull.istitle() else "Talon ", "WX-"])
                    ship.names = [
                        f"{stem}{n}" for n in self.random.sample(range(3, 30), ship.count)
                    ]
                self.post.names.update(ship.names)
            if "crew_quality" in known and self.chance(0.15):
                options["crew_quality"] = quality = self.pick([3, 5, 6])
                ship.extras.append(
                    self.pick(["CQ{}", "CQ {}", "crew quality {}", "CQ: {}"]).format(quality)
                )
            if self.chance(0.1):
                ship.extras.append(self.pick(REMARKS))
        if "mass_drivers" in known and self.chance(0.4):
            options["mass_drivers"] = True
            ship.extras.insert(0, "with mass drivers")
        if (racks := [key for key in known if key.startswith("missiles")]) and self.chance(0.4):
            kind = self.pick(["flash", "heavy", "long-range"])
            options |= dict.fromkeys(racks, kind)
            ship.extras.insert(0, f"with {kind} missiles")
        old, new, called = SWAPS.get(entry.faction, ("", "", []))
        flights = sum(c.flights for c in entry.craft if c.entry == f"{entry.faction}/{old}")
        if flights and self.chance(0.4):
            ship.extras.insert(0, self.pick(["with ", "w/ "]) + self.pick(called))
            self.post.copies[f"{entry.faction}/{new}", entry.key, ()] += flights * ship.count
        ship.key = entry.key, "", tuple(sorted(options.items()))
        self.post.copies[ship.key] += ship.count
        variants = [e for e in pool if e.variant_of == entry.key and "-class " in e.name]
        if (
            varied
            and variants
            and ship.count > 1
            and not (ship.extras or ship.names)
            and self.chance(0.4)
        ):
            variant = self.pick(variants)
            if variant.name.partition("-class ")[0] == entry.name.partition("-class ")[0]:
                share = self.pick(["1 is the {} variant", "one of them is a {}"])
                ship.hull = entry.name.partition("-class ")[0]
                ship.share = f" ({share.format(variant.name.partition('-class ')[2])})"
                self.post.copies -= Counter([ship.key])
                self.post.copies[variant.key, "", ()] += 1
        return ship

    def hull(self, entry, pool):
        """A name by which a clubmate would know which entry is meant."""
        full = entry.name.removeprefix("The ").removesuffix(" Flight")
        name, classed, kind = full.partition("-class ")
        others = [other.name for other in pool if other is not entry]
        forms = [full]
        if classed:
            forms += [f"{name} {kind}", f"{name} class {kind.lower()}"]
            namesakes = any(other.startswith(f"{name}-class") for other in others)
            if namesakes and entry.variant_of:
                forms += [f"{name} {kind.split()[0]}"] * 2
            else:
                forms += [name] * 6
                forms += [f"{name} {self.pick(['cruiser', 'warship'])}"] * (not namesakes)
                if len(name) > 6 and name.isalpha() and self.chance(0.2):
                    at = self.random.randrange(2, len(name) - 2)
                    return (
                        name[:at]
                        + self.pick([name[at + 1] + name[at], name[at + 1]])
                        + name[at + 2 :]
                    )
        elif entry.kind == "wing" and not any(full.split()[0] in other for other in others):
            forms += (
                [full.split()[0]]
                * 3
                * (full.split()[0] not in ("Breaching", "Sky", "Star", "Black"))
            )
        elif entry.faction in ("drakh", "vorlon"):
            kind = " ".join(full.split()[1:][-2:])
            forms += [kind] * 3 * (not any(kind in other for other in others))
        elif full.startswith("White Star"):
            forms += [full.replace("White Star", short) for short in ("WS", "Whitestar")]
        text = self.pick(forms)
        text = text.replace("'", "") if self.chance(0.2) else text
        return text.lower() if self.chance(0.1) else text

    def counted(self, ship, style):
        hull, count = ship.hull, ship.count
        plural = hull if count == 1 or hull.endswith(("s", "x", "II")) else f"{hull}s"
        if ship.wing:
            wings = "wing" + "s" * (count > 1)
            return self.pick(
                [f"{count} {wings} of {plural}", f"{count} {hull} {wings}", f"{hull} wing x{count}"]
            )
        if style == "words":
            article = "an" if hull[0] in "AEIOU" else "a"
            number = self.pick(
                [NUMBERS[count], {1: article, 2: "a pair of", 6: "half a dozen"}.get(count, count)]
            )
            return f"{number} {plural}"
        if count == 1 and self.chance(0.5):
            return hull
        return style.format(n=count, hull=hull, plural=plural)

    def style(self):
        styles = ["{n}x {hull}", "{n} x {hull}", "{hull} x{n}", "{n} {plural}", "{hull} (x{n})"]
        return self.pick([*styles, "{n}\u00d7 {hull}", "{hull} x {n}", "x{n} {hull}", "words"])

    def line(self, ship, style):
        text, extras = self.counted(ship, style) + ship.share, list(ship.extras)
        if extras and extras[0].startswith("w") and self.chance(0.7):
            text += f" {extras.pop(0)}"
        if len(ship.names) > 1:
            names = f"{', '.join(ship.names[:-1])}{self.pick([' and', ',', ' &'])} {ship.names[-1]}"
            text += self.pick([" ({})", ": {}", " - {}"]).format(names)
        elif ship.names:
            forms = ['{0} "{1}"', "{0} ({1})", "{0} - {1}", "{0} '{1}'", "{0}, the {1}"]
            if text.startswith(ship.hull):
                forms += ["{1} - {0}", '"{1}" {0}', "{1} ({0})", "{1}: {0}"]
            text = self.pick(forms).format(text, ship.names[0])
        if extras:
            text += self.pick([" ({})", " - {}", ", {}", " [{}]"]).format(", ".join(extras))
        if self.chance(0.2):
            price = self.pick(["1pt", "2 pts", "1 FAP", "1/2 pt", f"1 {ship.level.title()} point"])
            text += self.pick([" - {}", " ({})", " = {}", "\t{}", " [{}]"]).format(price)
        return text

    def lines(self, ships):
        bullet, style = (
            self.pick(["", "", "- ", "* ", "\u2022 ", "{}. ", "{}) ", "[*]"]),
            self.style(),
        )
        body = "\n".join(
            bullet.format(n) + self.line(ship, style) for n, ship in enumerate(ships, 1)
        )
        return f"[list]\n{body}\n[/list]" if bullet == "[*]" else body

    def by_level(self, ships):
        heading = self.pick(["{}:", "{}", "**{}**", "{} level", "[u]{}[/u]", "{} (1 point):"])
        groups = {level: [ship for ship in ships if ship.level == level] for level in LEVELS[::-1]}
        return "\n".join(
            f"{heading.format(level.title())}\n{self.lines(own)}"
            for level, own in groups.items()
            if own
        )

    def squadrons(self, ships):
        form, style, lines = self.pick(["{}: {}", "{} - {}", "{}\n{}"]), self.style(), []
        labels = self.pick([["1", "2", "3", "4", "5", "6"], "ABCDEF"])
        for label, ship in zip(labels, ships, strict=False):
            lines.append(form.format(f"Squadron {label}", self.line(ship, style)))
            entry, _, options = ship.key
            if "squadron" in self.catalogue.options_of[entry]:
                self.post.copies -= Counter({ship.key: ship.count})
                labelled = tuple(sorted([*options, ("squadron", label)]))
                self.post.copies[entry, "", labelled] += ship.count
        return "\n".join(lines)

    def table(self, ships):
        cells = {
            self.pick(["Ship", "Class", "Unit"]): lambda s: s.hull + " wing" * s.wing,
            self.pick(["Qty", "No.", "Number"]): lambda s: str(s.count),
            "Name": lambda s: ", ".join(s.names),
            "Notes": lambda s: ", ".join(s.extras),
            self.pick(["Cost", "FAP", "Pts"]): lambda s: self.pick(["1", "2", "0.5"]),
            "Priority": lambda s: s.level.title(),
        }
        order = list(cells)
        front = self.random.sample(order[:3], 3)
        order = front + self.random.sample(order[3:4] + order[4 : self.random.randint(4, 6)], 1)
        order += [heading for heading in ["Notes"] if heading not in order]
        rows = [order, *([cells[heading](ship) for heading in order] for ship in ships)]
        if self.chance(0.5):
            return "\n".join("\t".join(row) for row in rows)
        rows.insert(1, ["---"] * len(order))
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    def sentence(self, ships):
        style = self.pick(["words", "{n} {plural}", "{n}x {hull}"])
        said = [
            " ".join([self.counted(ship, style), *ship.extras[:1]])
            + "".join(f" and {e[5:]}" for e in ship.extras[1:])
            for ship in ships
        ]
        body = self.pick(
            [f"{', '.join(said[:-1])} and {said[-1]}", ", ".join(said), " + ".join(said)]
        )
        return self.pick(
            ["{}", "I'm taking {}.", "I went with {}.", "The list is {}", "So far: {}"]
        ).format(body)
