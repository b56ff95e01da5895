from rest_framework import serializers as s

from builder.api.serializers.base import Serializer
from builder.api.serializers.fields import text, texts


def pairs() -> s.ListField:
    return s.ListField(child=texts(), help_text="Pairs of a label and its text.")


class RuleSet(Serializer):
    id = s.CharField(source="key")
    version = s.IntegerField()
    digest = s.CharField()
    name = s.CharField()
    game = s.CharField(source="game.key")
    public = s.BooleanField()


class Game(Serializer):
    id = s.CharField(source="game.key")
    name = s.CharField(source="game.name")
    summary = s.CharField(source="game.summary")
    rulesets = RuleSet(many=True, help_text="Each one's newest version comes first.")


class Table(Serializer):
    title = s.CharField()
    columns = texts()
    rows = s.ListField(child=texts())


class Article(Serializer):
    title = s.CharField()
    source = s.CharField()  # type: ignore[assignment]
    text = s.CharField()
    figures = pairs()


class Reference(Serializer):
    ruleset = RuleSet()
    credits = s.CharField(source="ruleset.credits")
    articles = Article(many=True)
    charts = Table(many=True, source="reference.charts")
    facets = s.DictField(
        child=s.DictField(child=s.CharField()),
        source="reference.facets",
        help_text="Names by key, of what a format can restrict.",
    )


class Entry(Serializer):
    id = s.CharField(source="entry")
    title = s.CharField()
    group = s.CharField()
    faction = s.CharField()
    cost = s.CharField()
    stats = s.CharField()


class Profile(Serializer):
    stats = pairs()
    traits = texts()
    tables = Table(many=True)
    remarks = pairs()


class EntryDetail(Serializer):
    entry = Entry(source="offer")
    profile = Profile()
    provenance = s.CharField(help_text="How far its figures can be trusted.")


class EntrySearch(Serializer):
    q = text()
    faction = text()
    group = text()
