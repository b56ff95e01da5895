import json

from rules.engine.table.formulas import own, when
from rules.engine.table.layout import Layout, Unit, as_data
from rules.engine.table.packing import packed
from tests.support.lists import evaluate, fleet, pick


def unpacked(data):
    parts = []

    def expand(part):
        if isinstance(part, dict):
            return parts[part["#"]] if "#" in part else {k: expand(v) for k, v in part.items()}
        return [expand(item) for item in part] if isinstance(part, list) else part

    for part in data.pop("shared"):
        parts.append(expand(part))
    return expand(data)


def test_a_packed_fleet_is_the_same_layout_in_a_fraction_of_the_size():
    layout = evaluate(fleet("narn", pick("narn/katoc", 8), "narn/gquan", "narn/frazi")).layout()
    whole, small = json.dumps(as_data(layout)), json.dumps(packed(layout))

    assert json.dumps(unpacked(json.loads(small))) == whole
    assert len(small) * 5 < len(whole)


def test_packing_tells_true_from_one():
    layout = Layout((Unit("a", "A", values={"x": when(own("y"), 1), "z": when(own("y"), True)}),))

    assert json.dumps(unpacked(packed(layout))) == json.dumps(as_data(layout))
