"""The experience dice that a battle gives and takes."""

from collections.abc import Callable, Iterator, Mapping

from rules.engine.campaign.changes import EXPERIENCE, Change
from rules.engine.campaign.reports import Fight, Report
from rules.engine.campaign.ships import LOST, SURRENDERED, Ship
from rules.games.acta.campaign.figures import QUALITY, WORST

CRIPPLED, SKELETON = "crippled", "skeleton"
#: The track whose threshold each feat crosses.
TRACKS = {CRIPPLED: "damage", SKELETON: "crew"}
WORDS = {LOST: "taking out", CRIPPLED: "crippling", SKELETON: "thinning the crew of"}


def crossed(ship: Ship, brought: Mapping[str, int], marks: Mapping[str, int]) -> list[str]:
    return [
        f for f, key in TRACKS.items() if ship.is_low(key, marks) and not ship.is_low(key, brought)
    ]


def earned(
    figure: Mapping[str, int],
    fight: Fight,
    report: Report,
    rank: Callable[[Ship], int | None],
    hyperspace: int,
) -> Iterator[Change]:
    """`rank` is the place of a ship's level, and None for flights."""
    for side, own in enumerate(fight.ships):
        for ship in own:
            told = fight.of(ship, report)
            if told.fate or (level := rank(ship)) is None:
                continue
            won = report.winner == side
            dice = [
                (figure["dice-won" if won else "dice-survived"], "a win" if won else "survived")
            ]
            dice.append((hyperspace, "hyperspace"))
            for enemy in fight.ships[1 - side]:
                if (theirs := rank(enemy)) is not None:
                    dice += _against(figure, ship, enemy, theirs - level, fight, report)
            thinned = SKELETON in crossed(ship, fight.brought[ship.key], told.marks)
            if thinned:
                held = max(ship.tallies[EXPERIENCE] + told.experience + sum(n for n, _ in dice), 0)
                dice.append((-min(figure["skeleton-dice"], held), "skeleton crew"))
            yield from (ship.change("tally", EXPERIENCE, n, why) for n, why in dice if n)
            crewless = (crew := ship.gauge("crew")) and crew.is_full(told.marks)
            fall = min(figure["skeleton-quality"], ship.tallies[QUALITY] - WORST)
            if thinned and not crewless and fall > 0:
                yield ship.change("tally", QUALITY, -fall, "skeleton crew")


def _against(
    figure: Mapping[str, int], ship: Ship, enemy: Ship, above: int, fight: Fight, report: Report
) -> list[tuple[int, str]]:
    told = fight.of(enemy, report)
    feats = [feat for feat, by in told.by.items() if by == ship.key]
    kill = (
        figure["dice-lower"] if above < 0 else figure["dice-equal"] + above * figure["dice-higher"]
    )
    if LOST in feats:
        times = figure["dice-surrender"] if told.fate == SURRENDERED else 1
        return [(kill * times, f"{WORDS[LOST]} {enemy.label}")]
    return [(kill // 2, f"{WORDS[feat]} {enemy.label}") for feat in sorted(feats)]
