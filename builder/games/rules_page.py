"""The articles of a rules page: which are shown, and in which part."""

from collections.abc import Iterable
from dataclasses import replace

from rules import store
from rules.engine.protocol import TOPICS, Article
from rules.engine.search import finder, keywords
from rules.models import Constraint, RuleSet


def articles(ruleset: RuleSet) -> list[Article]:
    """The bundled description of a rule that a club has changed is set aside, as out of date."""
    found = store.evaluator(ruleset).reference.articles
    if not any(article.source == "house" and article.text for article in found):
        return list(found)
    rows = Constraint.objects.filter(ruleset__public=True).exclude(source="house")
    bundled = set(rows.filter(ruleset__game=ruleset.game_id).values_list("text", flat=True))
    return [
        replace(one, text="", former_text="" if one.self_contained else one.text)
        if one.source == "house" and one.text in bundled
        else one
        for one in found
    ]


def matching(found: Iterable[Article], q: str, source: str) -> list[Article]:
    has_words = finder(q)
    return [
        article
        for article in found
        if source in ("", article.source)
        and has_words(keywords(article.title, article.scope, article.text, *article.sentences))
    ]


def parts(found: list[Article]) -> list[tuple[str, str, list[list[Article]]]]:
    """Each topic's key and heading, with its articles. Those of one title share a card."""
    topics = []
    for topic, heading in TOPICS.items():
        cards: dict[str, list[Article]] = {}
        for article in found:
            if article.topic == topic:
                cards.setdefault(article.title, []).append(article)
        if cards:
            topics.append((topic, heading, list(cards.values())))
    return topics
