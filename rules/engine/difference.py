"""How two evaluations differ."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.engine.protocol import Evaluation
from rules.engine.sheet import Profile
from rules.engine.verdict import Line, Verdict


def rule_changes(before: Evaluation, after: Evaluation) -> list[tuple[str, str, str]]:
    """(What, before, after) for one roster under two rule sets."""
    old, new = before.verdict, after.verdict
    rows = [("Verdict", old.status, new.status), ("Total", old.total, new.total)]
    rows += _differing("", dict(old.highlights), dict(new.highlights))
    lines = {line.id: line for line in new.every_line()}
    for was in old.every_line():
        now, title = lines[was.id], was.name.strip() or was.title
        if was.known != now.known:
            states = ("Unknown, kept at no cost", "In the rules")
            rows.append((title, states[was.known], states[now.known]))
            continue
        figures = (
            {
                "Name": line.title,
                "Cost": line.cost,
                **_by_label(_figures(evaluation.profile(line.id))),
            }
            for line, evaluation in ((was, before), (now, after))
        )
        rows += _differing(f"{title}: ", *figures)
    had, has = ({p.message: p.severity for p in verdict.problems} for verdict in (old, new))
    rows += [("Problem", f"{had[m].title()}: {m}", "Gone") for m in had if had[m] != has.get(m)]
    rows += [("Problem", "None", f"{has[m].title()}: {m}") for m in has if has[m] != had.get(m)]
    then, since = _explanations(before), _explanations(after)
    rows += [(f"Rule: {name}", text, since[name]) for name, text in then.items() if name in since]
    for what, read in (("options", _options), ("rules reminders", _reminders)):
        then, since = read(before), read(after)
        gained = dict.fromkeys(label for key, label in since.items() if key not in then)
        if gained:
            rows.append((f"New {what}", "None", "; ".join(gained)))
    return [row for row in rows if row[1] != row[2]]


def _options(evaluation: Evaluation) -> dict[str, str]:
    lines = evaluation.verdict.every_line()
    return {field.key: field.label for line in lines for field in evaluation.fields(line.id)}


def _explanations(evaluation: Evaluation) -> dict[str, str]:
    return _by_label((term.name, term.text) for term in evaluation.glossary() if not term.reminder)


def _reminders(evaluation: Evaluation) -> dict[str, str]:
    return {reminder.text: reminder.topic for reminder in evaluation.reminders()}


def side_by_side(first: Evaluation, second: Evaluation) -> list[tuple[str, str, str]]:
    """(What, in the first, in the second) for any two lists."""
    one, other = (_outline(evaluation.verdict) for evaluation in (first, second))
    return [
        (key[1], one.get(key, ""), other.get(key, ""))
        for key in sorted({**one, **other}, key=lambda key: key[0])
    ]


def _outline(verdict: Verdict) -> dict[tuple[int, str], str]:
    summary = {"Verdict": verdict.status, "Total": verdict.total, "Settings": verdict.headline}
    if verdict.terms:
        summary["Terms"] = "\n".join(verdict.terms)
    outline = {(0, label): text for label, text in (*summary.items(), *verdict.highlights)}
    counts: dict[str, Counter[str]] = {}
    for line in (line for lines in verdict.groups().values() for line in lines):
        counts.setdefault(line.title, Counter())[_particulars(line)] += line.count
    for title, variants in counts.items():
        outline[1, title] = "\n".join(
            f"{n}× {text}".strip() for text, n in sorted(variants.items())
        )
    return outline


def _particulars(line: Line) -> str:
    price = f"{line.each:,} each" if len(line.charges) > 1 else ""
    held = (f"{child.count}× {child.name or child.title}" for child in line.children)
    return ", ".join(filter(None, (line.name, line.detail, price, *held)))


def _figures(profile: Profile) -> Iterator[tuple[str, str]]:
    yield from profile.stats
    yield "Traits", ", ".join(profile.traits)
    yield "Remarks", " ".join(text for label, text in profile.remarks if not label)
    yield from (remark for remark in profile.remarks if remark[0])
    for table in profile.tables:
        yield table.title or "Weapons", "; ".join(" ".join(row).strip() for row in table.rows)


def _by_label(figures: Iterable[tuple[str, str]]) -> dict[str, str]:
    """A label may repeat, as when two rules each add a figure. Its texts are then joined."""
    found: dict[str, str] = {}
    for label, text in figures:
        found[label] = f"{found[label]}; {text}" if label in found else text
    return found


def _differing(prefix: str, old: dict[str, str], new: dict[str, str]) -> list[tuple[str, str, str]]:
    return [
        (prefix + key, old.get(key) or "None", new.get(key) or "None") for key in {**old, **new}
    ]
