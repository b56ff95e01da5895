"""The cheapest way to pair things off, where each aim outweighs all those after it."""

from collections.abc import Mapping, Sequence

Edge = tuple[int, int]
#: rustworkx adds and doubles weights in signed 128-bit integers.
MOST_BITS = 120


def cheapest(size: int, costs: Mapping[Edge, Sequence[int]]) -> list[Edge]:
    """As many pairs of the numbers below `size` as `costs` allows, at the least cost.

    Each pair has a cost of 0 or more for each aim. The sums are compared aim by aim.
    """
    # Loading it takes longer than most commands do.
    import rustworkx

    if not costs:
        return []
    weights = [0] * len(costs)
    for aim in zip(*costs.values(), strict=True):
        # More than any matching can cost in this aim, so that it never outweighs an earlier one.
        base = max(aim) * (size // 2) + 1
        weights = [weight * base + cost for weight, cost in zip(weights, aim, strict=True)]
    top = max(weights) + 1
    if top.bit_length() > MOST_BITS:
        raise OverflowError("The costs are too large to be matched exactly.")
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(*edge, top - w) for edge, w in zip(costs, weights, strict=True)])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(edge), max(edge)) for edge in found)
