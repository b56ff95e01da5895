"""One module or package per game: its kinds of constraint, derived facts and calculators."""

from functools import partial

from rules.engine.catalogue import Catalogue
from rules.engine.evaluator import CatalogueEvaluator
from rules.engine.logic import Logic
from rules.games.acta.logic import Acta
from rules.games.glossaries import definitions
from rules.games.gothic.logic import Gothic
from rules.games.plain import PlainGame
from rules.games.ship_types.logic import ShipTypes
from rules.games.tomorrows_war.logic import TomorrowsWar
from rules.games.vargr.logic import Vargr

#: By game id. A game that is not here is a PlainGame.
LOGIC: dict[str, type[Logic]] = {
    "acta": Acta,
    "tomorrows-war": TomorrowsWar,
    "vargr": Vargr,
    "ship-types": ShipTypes,
    "gothic": Gothic,
}


def evaluator_for(catalogue: Catalogue) -> CatalogueEvaluator:
    game = catalogue.game.key
    return CatalogueEvaluator(catalogue, LOGIC.get(game, PlainGame), partial(definitions, game))
