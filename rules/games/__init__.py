"""One module or package per game: its kinds of constraint, derived facts and calculators.

A game's code is imported when it is first needed, so that a command starts quickly.
"""

from functools import partial
from pkgutil import resolve_name

from rules.engine import rule
from rules.engine.catalogue import Catalogue
from rules.engine.evaluator import CatalogueEvaluator
from rules.games.glossaries import definitions

PLAIN = "rules.games.plain:PlainGame"
#: Each game's `Logic`, by game id. A game that is not here is a plain one.
LOGIC = {
    "acta": "rules.games.acta.logic:Acta",
    "tomorrows-war": "rules.games.tomorrows_war.logic:TomorrowsWar",
    "vargr": "rules.games.vargr.logic:Vargr",
    "ship-types": "rules.games.ship_types.logic:ShipTypes",
    "gothic": "rules.games.gothic.logic:Gothic",
}


def import_all() -> None:
    for name in (PLAIN, *LOGIC.values()):
        resolve_name(name)


def evaluator_for(catalogue: Catalogue) -> CatalogueEvaluator:
    game = catalogue.game.key
    logic = resolve_name(LOGIC.get(game, PLAIN))
    return CatalogueEvaluator(catalogue, logic, partial(definitions, game))


# A rule set may use a kind of constraint that another game defines.
rule.kind_loaders.append(import_all)
