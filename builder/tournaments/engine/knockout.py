"""A seeded bracket. The winners of slots 0 and 1 meet in slot 0 of the next round, and so on."""

from collections.abc import Mapping, Sequence

from builder.tournaments.engine.field import Pair


def slots_for(players: int) -> int:
    """In the first round."""
    return 1 << ((players - 1).bit_length() - 1)


def first_round(seeds: Sequence[int]) -> dict[int, Pair]:
    """By slot. The best seeds have any byes, and the top two can meet only in the final."""
    order = [0]
    while len(order) < len(seeds):
        order = [seed for one in order for seed in (one, 2 * len(order) - 1 - one)]
    games = zip(order[::2], order[1::2], strict=True)
    return {
        slot: (seeds[high], seeds[low] if low < len(seeds) else None)
        for slot, (high, low) in enumerate(games)
    }


def next_round(through: Mapping[int, int]) -> dict[int, Pair]:
    """`through` is who goes on from each slot. A slot that sends nobody gives a bye."""
    pairs: dict[int, Pair] = {}
    for slot, player in sorted(through.items()):
        waiting = pairs.get(slot // 2)
        pairs[slot // 2] = (waiting[0], player) if waiting else (player, None)
    return pairs


def name(slots: int) -> str:
    return {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}.get(slots, f"Last {slots * 2}")
