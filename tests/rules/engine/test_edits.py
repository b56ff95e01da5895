import pytest

from rules.engine import edits
from rules.engine.limits import Refused
from rules.engine.roster import Roster, Selection, walk

BADGER = Selection("badger", "badger", 2)
OMEGA = Selection("omega", "omega", 3, "Agamemnon", "Flagship", {"crew_quality": 5}, (BADGER,))
ROSTER = Roster(
    "acta", selections=(OMEGA, Selection("nova", "nova"), Selection("hermes", "hermes"))
)


def outline(roster):
    return ", ".join(f"{s.count} {s.entry}" for s in walk(roster.selections))


def test_an_identical_selection_stacks_only_when_asked():
    stacked, apart = (edits.add(ROSTER, None, Selection("nova"), stack=s) for s in (True, False))

    assert outline(stacked) == "3 omega, 2 badger, 2 nova, 1 hermes"
    assert outline(apart) == "3 omega, 2 badger, 1 nova, 1 hermes, 1 nova"


def test_a_plain_ship_does_not_stack_on_a_customised_one():
    assert edits.add(ROSTER, None, Selection("omega"), stack=True).selections[0] == OMEGA


def test_a_child_is_added_inside_its_parent():
    more = edits.add(ROSTER, "omega", Selection("badger"), stack=True)
    more = edits.add(more, "omega", Selection("pod"), stack=True)

    assert outline(more) == "3 omega, 3 badger, 1 pod, 1 nova, 1 hermes"


def test_an_update_changes_only_its_target():
    renamed = edits.update(ROSTER, "badger", name="Alpha")

    assert renamed.find("badger").name == "Alpha"
    assert edits.update(renamed, "badger", name="") == ROSTER


def test_counting_down_to_nothing_removes_the_selection():
    assert edits.count_by(ROSTER, "badger", -1).find("badger").count == 1
    assert edits.count_by(ROSTER, "badger", -2).find("badger") is None


def test_removing_a_selection_takes_its_children():
    assert outline(edits.remove(ROSTER, "omega")) == "1 nova, 1 hermes"


def test_a_duplicate_follows_its_original_under_new_ids():
    doubled = edits.duplicate(ROSTER, "omega")

    assert outline(doubled) == "3 omega, 2 badger, 3 omega, 2 badger, 1 nova, 1 hermes"
    assert len({selection.id for selection in walk(doubled.selections)}) == 6


def test_a_split_copy_keeps_its_name_notes_options_and_children():
    split = edits.split(ROSTER, "omega")
    rest, one = split.selections[:2]

    assert outline(split) == "2 omega, 2 badger, 1 omega, 2 badger, 1 nova, 1 hermes"
    assert (rest.id, rest.name) == ("omega", "Agamemnon")
    assert (one.name, one.notes, one.options) == ("Agamemnon", rest.notes, {"crew_quality": 5})
    assert len({selection.id for selection in walk(split.selections)}) == 6
    assert edits.split(ROSTER, "nova") == ROSTER


@pytest.mark.parametrize(
    ("target", "step", "order"),
    [
        ("nova", -1, "nova omega hermes"),
        ("nova", 1, "omega hermes nova"),
        ("omega", -1, "omega nova hermes"),
        ("hermes", 1, "omega nova hermes"),
    ],
)
def test_a_move_stops_at_either_end(target, step, order):
    assert [s.id for s in edits.shift(ROSTER, target, step).selections] == order.split()


@pytest.mark.parametrize(
    "edit",
    [
        lambda *at: edits.add(*at, BADGER, stack=True),
        lambda *at: edits.update(*at, name="x"),
        lambda *at: edits.count_by(*at, 1),
        lambda *at: edits.shift(*at, 1),
        edits.remove,
        edits.duplicate,
        edits.split,
    ],
)
def test_an_edit_to_a_selection_that_has_gone_says_so(edit):
    with pytest.raises(edits.Gone, match="no longer in the list"):
        edit(ROSTER, "gone")


def test_only_a_change_to_none_removes_a_value():
    merged = edits.merged({"a": 1, "b": 2, "c": None}, {"a": None, "b": 0, "d": False})

    assert merged == {"b": 0, "c": None, "d": False}


@pytest.mark.parametrize(
    ("target", "place", "expected"),
    [
        ("badger", None, "3 omega, 1 nova, 1 hermes, 6 badger"),
        ("badger", "nova", "3 omega, 1 nova, 6 badger, 1 hermes"),
        ("badger", "omega", "3 omega, 2 badger, 1 nova, 1 hermes"),
        ("omega", "hermes", "1 nova, 1 hermes, 3 omega, 2 badger"),
        ("nova", None, "3 omega, 2 badger, 1 nova, 1 hermes"),
    ],
)
def test_a_move_keeps_the_number_on_the_table(target, place, expected):
    assert outline(edits.move(ROSTER, target, place)) == expected


def test_moving_out_and_back_in_changes_nothing():
    assert edits.move(edits.move(ROSTER, "badger", None), "badger", "omega") == ROSTER


@pytest.mark.parametrize(
    ("target", "place", "cause"),
    [
        ("omega", "omega", "into itself"),
        ("omega", "badger", "into itself"),
        ("nova", "omega", "Split one off first"),
        ("nova", "gone", "no longer in the list"),
        ("gone", "nova", "no longer in the list"),
    ],
)
def test_a_move_that_cannot_be_made_says_why(target, place, cause):
    with pytest.raises(Refused, match=cause):
        edits.move(ROSTER, target, place)
