"""A rule set's prices and tables of rates, in words."""

from collections.abc import Iterator
from itertools import groupby

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Match, Price
from rules.engine.protocol import Article
from rules.engine.sheet import Table
from rules.engine.text import counted, listed, titled


def articles(catalogue: Catalogue) -> Iterator[Article]:
    """One for each sort of thing that is priced, and for each source of its prices."""
    groups: dict[tuple[str, str], list[Price]] = {}
    for price in catalogue.prices:
        groups.setdefault((payer(price, catalogue), price.source), []).append(price)
    based: set[str] = set()
    for (title, source), prices in groups.items():
        base = () if title in based else _base(prices[0].match, catalogue)
        based.add(title)
        lines = (*base, *(sentence(price, catalogue) for price in prices))
        yield Article(title, source, "", lines, topic="prices")


def payer(price: Price, catalogue: Catalogue) -> str:
    """What the price is charged on, as a heading."""
    if price.match is None:
        return "The whole list"
    return wording.capital(wording.matched(price.match, catalogue).removeprefix("the "))


def sentence(price: Price, catalogue: Catalogue) -> str:
    """Such as “The quality adds 9 points for d6 and 15 for d8.”"""
    when = f"when {wording.condition(price.when, catalogue)}, " if price.when else ""
    late = ", on top of any minimum price" if price.after_minimum else ""
    per = f", times the unit's {wording.option_name(price.per, catalogue)}" if price.per else ""
    return wording.sentence(when + _product(price, catalogue) + per + late)


def _product(price: Price, catalogue: Catalogue) -> str:
    times, by = (wording.option_of(key, catalogue) for key in (price.times, price.by))
    counter, points = wording.option_name(price.times, catalogue), counted(price.amount, "point")
    name = wording.option_name(price.by, catalogue).removeprefix("the ")
    if times and times.type == "bool":
        return f"{counter} adds {_rates(price, catalogue, name) if price.by else points}"
    if times and times.entered and not price.by:
        multiple = "" if price.amount == 1 else f"{price.amount:,} times "
        return f"add {multiple}the {counter} that the player enters"
    if price.times:
        each = f"of its {counter}" if counter.endswith("s") else f"point of its {counter}"
        return f"for each {each}, add {_rates(price, catalogue, name) if price.by else points}"
    if not price.by:
        return f"{wording.inline(price.label)} adds {points}"
    if _is_whole_price(price, catalogue):
        return f"it costs {_rates(price, catalogue, name)}"
    if by and by.type == "int":
        return f"{wording.inline(price.label)} adds {_rates(price, catalogue, name)}"
    subject = f"each die of {name}" if by and by.type == "dice" else name
    return f"{subject} adds {_rates(price, catalogue)}"


def _rates(price: Price, catalogue: Catalogue, chooser: str = "") -> str:
    """The rates with their choices, and what is chosen if `chooser` is given."""
    table, parts = catalogue.tables[price.table], list[str]()
    labels = map(wording.inline, wording.choice_names(price.by, table, catalogue))
    for rate, run in groupby(zip(labels, table.values(), strict=True), lambda pair: pair[1]):
        alike, points = [label for label, _ in run], rate * price.amount
        chosen, numeric = listed(alike, "or"), alike[0].isdecimal()
        if numeric and chooser.endswith("s"):
            chosen = f"for {chosen} {chooser}"
        elif chooser:
            chosen = f"at {chooser} {chosen}" if numeric or not parts else f"at {chosen}"
        else:
            chosen = f"at {chosen}" if numeric else f"for {chosen}"
        parts.append(f"{f'{points:,}' if parts else counted(points, 'point')} {chosen}")
    return listed(parts, "or")


def _is_whole_price(price: Price, catalogue: Catalogue) -> bool:
    payers = list(catalogue.covered(price.match)) if price.match else []
    return bool(payers) and all(not e.cost and len(catalogue.prices_of[e.key]) == 1 for e in payers)


def _base(match: Match | None, catalogue: Catalogue) -> Iterator[str]:
    """The base and least price, where all that the match covers have the same."""
    costs = {(e.cost, e.min_cost) for e in catalogue.entries if match and match.covers(e)}
    for cost, least in costs if len(costs) == 1 else ():
        if cost:
            yield f"Each starts at {counted(cost, 'point')}."
        if least is not None:
            yield f"None costs less than {counted(least, 'point')}."


def table_name(table: str, catalogue: Catalogue) -> str:
    """What the table prices."""
    users = _users(table, catalogue)
    if not users:
        return titled(table.rpartition("/")[2])
    if all(price.match and price.match.entries for price in users):
        keys = (key for price in users if price.match for key in price.match.entries)
        return listed(map(catalogue.name_of, dict.fromkeys(keys)))
    if len(users) == 1:
        return users[0].label
    return wording.capital(
        listed(dict.fromkeys(wording.option_name(p.by, catalogue) for p in users))
    )


def choice(table: str, value: str, catalogue: Catalogue) -> str:
    """The label of a rate. A bare number comes with what it counts: “Tech level 2”."""
    key = next((price.by for price in _users(table, catalogue)), "")
    (label,) = wording.choice_names(key, [value], catalogue)
    if key and label.isdecimal():
        return wording.capital(_numbered(wording.option_name(key, catalogue), label))
    return label


def rates(table: str, catalogue: Catalogue) -> list[tuple[str, int]]:
    return [(choice(table, v, catalogue), points) for v, points in catalogue.tables[table].items()]


def charts(catalogue: Catalogue) -> Iterator[Table]:
    for table in catalogue.tables:
        rows = tuple((label, f"{points:,}") for label, points in rates(table, catalogue))
        yield Table(table_name(table, catalogue), ("Choice", "Points"), rows)


def _numbered(name: str, value: str) -> str:
    """Such as “2 figures” or “tech level 2”."""
    counts = name.endswith("s") and value.isdecimal()
    return f"{value} {name}" if counts else f"{name} {value}"


def _users(table: str, catalogue: Catalogue) -> list[Price]:
    return [price for price in catalogue.prices if price.by and price.table == table]
