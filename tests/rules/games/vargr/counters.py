"""Counters and fleets for these tests."""

from tests.support.lists import document, evaluate, pick

FIGURES = {"jump": 3, "attack": 4, "bombardment": 2, "defence": 6, "tech_level": 14}


def squadron(sort="battle", count=1, *aboard, **options):
    return pick("squadron", count, *aboard, type=sort, **FIGURES | options)


def troops(factor, count=1, **options):
    return pick("troops", count, factor=factor, tech_level=12, **options)


def admiral(precedence=1, planning=3, tactical=0):
    return pick("admiral", precedence=precedence, planning=planning, tactical=tactical)


def fleet(*selections, faction="domain-of-deneb", name="Test list"):
    return evaluate(document("vargr", *selections, faction=faction, name=name))


def work_out(evaluation, key, **given):
    return next(tool for tool in evaluation.calculators() if tool.key == key).report(given)
