"""How many generated forum posts the reader gets exactly right.

python -m tests.support.posts [--seeds 1000 3000] [--show N]
"""

import argparse
from functools import cache

from rules.engine.limits import Limits
from rules.paste import markup
from rules.paste.reader import Reader
from tests.support.lists import bundled
from tests.support.post_writer import Post, Writer


@cache
def reader():
    return Reader(bundled("acta").catalogue, bundled("acta"))


def outcome(post):
    """One of "exact", "asked" if a doubt was raised, or else "wrong"."""
    parsed = reader().read(markup.rows(post.text, Limits()), Limits())
    doubts = [item for item in parsed.unsettled if item.number not in post.aside]
    if doubts or parsed.missing or parsed.is_talk:
        return "asked"
    read = Post(post.text, dict(parsed.roster.settings), aside=post.aside)
    for ship in parsed.roster.selections:
        read.copies[ship.entry, "", tuple(sorted(ship.options.items()))] += ship.count
        read.names |= {ship.name} - {""}
        for held in ship.selections:
            read.copies[held.entry, ship.entry, ()] += held.count * ship.count
    read.names = {name.replace("\u2019", "'") for name in read.names}
    return "exact" if read == post else "wrong"


def main():
    parser = argparse.ArgumentParser(description="How many generated posts are read exactly.")
    parser.add_argument("--seeds", type=int, nargs=2, default=(100_000, 102_000))
    parser.add_argument("--show", type=int, default=0, help="Print this many that are not.")
    arguments = parser.parse_args()
    posts = [Writer(seed).write() for seed in range(*arguments.seeds)]
    outcomes = [outcome(post) for post in posts]
    missed = [(kind, post) for kind, post in zip(outcomes, posts, strict=True) if kind != "exact"]
    for kind, post in missed[: arguments.show]:
        print(f"--- {kind}\n{post.text}")
    for kind, label in (
        ("exact", "exact"),
        ("asked", "with a question"),
        ("wrong", "wrong in silence"),
    ):
        print(f"{outcomes.count(kind):,} {label} ({outcomes.count(kind) / len(posts):.1%})")


if __name__ == "__main__":
    main()
