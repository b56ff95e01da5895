import pytest

from tests.support.lists import army, codes, evaluate, pick

CORE = ("leader", "infantry", "dropship")


def spent(*selections, **settings):
    return evaluate(army(*selections, **settings)).verdict.spent


def vehicle(*extras, chassis="soft-skin", movement="wheeled", **options):
    """Costs 35 as it stands."""
    return pick("vehicle", 1, *extras, movement=movement, **{"class": chassis}, **options)


def extra(cost, count=1, **options):
    return pick("extra", count, name="Kit", cost=cost, **options)


@pytest.mark.parametrize(
    ("setting", "section", "prices"),
    [
        ("tech_level", "army", {1: 0, 2: 50, 3: 100}),
        ("initiative", "army", {"d6": 0, "d8": 25, "d10": 50, "d12": 100}),
        ("supply", "army", {"poor": -50, "normal": 0, "abundant": 50}),
        ("grid", "support", {False: 0, True: 100}),
        ("air_control", "support", {"low": 0, "medium": 25, "high": 50}),
    ],
)
def test_a_setting_is_charged_to_its_section(setting, section, prices):
    for value, points in prices.items():
        facts = evaluate(army(**{setting: value})).verdict.facts
        assert facts == {"army": 0, "fielded": 0, "support": 0, section: points}


@pytest.mark.parametrize(
    ("entry", "prices"),
    [
        ("salvo/light-mortar", [27, 45, 62]),
        ("salvo/medium-mortar", [56, 88, 120]),
        ("salvo/heavy-mortar", [132, 204, 276]),
        ("salvo/light-artillery", [168, 264, 360]),
        ("salvo/heavy-artillery", [288, 448, 608]),
        ("salvo/heavy-artillery-at", [312, 472, 632]),
        ("salvo/missile", [480, 720, 960]),
        ("cram", [60, 120, 180]),
        ("counter-battery", [300, 600, 900]),
    ],
)
def test_support_is_priced_by_its_own_tech_level_or_else_the_armys(entry, prices):
    own = [army(pick(entry, tech_level=level), tech_level=3) for level in (1, 2, 3)]
    inherited = [army(entry, tech_level=level) for level in (1, 2, 3)]

    assert [evaluate(one).verdict.facts["support"] for one in own + inherited] == prices * 2


@pytest.mark.parametrize(
    ("entry", "points"),
    [
        ("air/interface-strike", 150),
        ("air/strafing-run", 150),
        ("air/pylon-gun-run", 100),
        ("air/light-pgm", 150),
        ("air/medium-pgm", 250),
        ("dropship", 100),
    ],
)
def test_air_power_has_a_flat_price(entry, points):
    assert evaluate(army(pick(entry, 2), tech_level=3)).verdict.facts["support"] == 2 * points


def test_units_are_priced_by_their_dice():
    dice = ("d6", "d8", "d10", "d12")

    assert [spent(pick("leader", quality=die)) for die in dice] == [8, 10, 12, 15]
    assert [spent(pick("infantry", quality=die)) for die in dice] == [22, 30, 38, 50]
    assert [spent(vehicle(quality=die)) for die in dice] == [29, 35, 41, 50]
    assert [spent(vehicle(morale=die)) for die in dice] == [31, 35, 39, 45]


def test_the_smallest_and_largest_infantry_units_pay_a_surcharge():
    prices = [spent(pick("infantry", figures=figures)) for figures in range(2, 11)]

    assert prices == [30, 25, 30, 35, 40, 50, 55, 65, 70]


def test_a_vehicle_pays_for_class_movement_transport_and_cram():
    classes = ("soft-skin", "light", "medium", "heavy", "gigantic")
    movements = ("wheeled", "tracked", "walker", "nap-of-earth", "flier")

    assert [spent(vehicle(chassis=name)) for name in classes] == [35, 60, 85, 135, 335]
    assert [spent(vehicle(movement=name)) for name in movements] == [35, 35, 35, 55, 85]
    assert spent(vehicle(transport=8)) == 59
    assert [spent(vehicle(cram=level, quality="d10")) for level in range(4)] == [41, 48, 55, 62]


@pytest.mark.parametrize("facing", ["armour_front", "armour_side", "armour_rear", "armour_deck"])
def test_armour_is_priced_per_die_and_limited_by_class(facing):
    def errors(chassis, dice):
        return codes(army(*CORE, "dropship", vehicle(chassis=chassis, **{facing: dice})))

    prices = [spent(vehicle(**{facing: dice})) for dice in ("1d6", "3d8", "2D10", "4d12")]

    assert prices == [38, 50, 49, 75]
    assert errors("soft-skin", "1d8") == errors("medium", "1d10") == set()
    assert errors("heavy", "1d12") == errors("gigantic", "1d12") == set()
    assert errors("light", "1d10") == errors("medium", "1d12") == {"armour-class"}


def test_extras_are_per_copy_and_marked_as_player_priced():
    verdict = evaluate(army(pick("infantry", 2, extra(7, 3), extra(-1)))).verdict

    assert (verdict.spent, verdict.player_priced) == (100, 40)
    assert verdict.terms == ("Player-priced: 40 points",)
    assert evaluate(army(*CORE)).verdict.terms == ()


def test_extras_never_take_a_unit_below_its_floor():
    assert [spent(pick("leader", 1, extra(cost))) for cost in (-4, -5, -6)] == [6, 5, 5]
    assert [spent(pick("infantry", 1, extra(cost))) for cost in (-19, -21)] == [11, 10]
    assert [spent(vehicle(extra(cost))) for cost in (-24, -26)] == [11, 10]


def test_the_supply_adjustment_follows_the_floor_and_spares_vehicles():
    units = (pick("leader", 1, extra(-99)), pick("infantry", 2, reinforcement=True), vehicle())
    poor, normal = (
        evaluate(army(*units, supply=supply, supply_adjustment=-2)).verdict.facts
        for supply in ("poor", "normal")
    )

    assert poor == {"army": -50, "fielded": 38, "support": 56}
    assert normal == {"army": 0, "fielded": 40, "support": 60}


@pytest.mark.parametrize(
    ("supply", "adjustment", "warns"),
    [("poor", None, True), ("abundant", None, True), ("poor", 0, False), ("normal", None, False)],
)
def test_an_unset_supply_adjustment_earns_a_warning(supply, adjustment, warns):
    warnings = codes(army(*CORE, supply=supply, supply_adjustment=adjustment), "warning")

    assert warnings == ({"supply-adjustment-unset"} if warns else set())


def test_the_last_point_may_be_spent():
    assert codes(army(*CORE, points=140)) == set()
    assert codes(army(*CORE, points=139)) == {"over-budget"}


def test_support_is_at_least_a_third_of_what_is_spent():
    short = evaluate(army(*CORE, pick("leader", 1, extra(151)))).verdict

    assert codes(army(*CORE, pick("leader", 1, extra(150)))) == set()
    assert [(p.code, p.message) for p in short.errors] == [
        (
            "support-share",
            "The support section must be at least 1/3 of the points spent: it is 100 of 301.",
        )
    ]


def test_an_army_needs_a_leader_and_infantry_who_may_be_reinforcements():
    late = [pick(unit, reinforcement=True) for unit in ("leader", "infantry")]

    assert codes(army("infantry", "dropship")) == {"needs-leader"}
    assert codes(army("leader", vehicle(), "dropship")) == {"needs-infantry"}
    assert codes(army(*late)) == set()


@pytest.mark.parametrize(
    "thing",
    [
        lambda level: pick("salvo/light-mortar", tech_level=level),
        lambda level: pick("cram", tech_level=level),
        lambda level: vehicle(cram=level),
        lambda level: pick("leader", 1, extra(1, tech_level=level)),
    ],
    ids=["salvo", "system", "vehicle", "extra"],
)
def test_nothing_is_above_the_armys_tech_level(thing):
    errors = [codes(army(*CORE, thing(level), tech_level=2)) for level in (1, 2, 3)]

    assert errors == [set(), set(), {"tech-level"}]


def test_an_interface_strike_needs_the_grid():
    assert codes(army(*CORE, "air/interface-strike")) == {"needs-grid"}
    assert codes(army(*CORE, "air/interface-strike", grid=True)) == set()


def test_extras_stand_in_units_and_nothing_else_does():
    assert codes(army(*CORE, extra(1))) == {"misplaced"}
    assert codes(army(*CORE, pick("dropship", 1, extra(1)))) == {"misplaced"}
    assert codes(army(*CORE, vehicle("infantry"))) == {"misplaced"}


@pytest.mark.parametrize("unit", ["leader", "infantry"])
def test_a_d12_unit_needs_killer_instinct(unit):
    assert codes(army(pick(unit, quality="d12")), "warning") == {"killer-instinct"}
    assert codes(army(pick(unit, quality="d12", killer_instinct=True)), "warning") == set()
    assert codes(army(pick(unit, quality="d10"), vehicle(quality="d12")), "warning") == set()


def test_initiative_should_be_among_the_most_common_qualities():
    def notes(militia):
        return codes(army(pick("leader", 2), pick("infantry", militia, quality="d6")), "note")

    assert [notes(militia) for militia in (1, 2, 3)] == [{"initiative-quality"}, set(), set()]


@pytest.mark.parametrize(
    ("settings", "rare"),
    [
        ({"tech_level": 3}, True),
        ({"tech_level": 3, "grid": True}, False),
        ({"tech_level": 2}, False),
        ({"supply": "poor"}, True),
        ({"supply": "abundant"}, True),
    ],
)
def test_a_rare_choice_earns_a_note(settings, rare):
    assert codes(army(**settings), "note") == ({"rare-choice"} if rare else set())


@pytest.mark.parametrize(
    "unit",
    [
        pick("infantry", figures=1),
        pick("infantry", figures=11),
        pick("leader", quality="d4"),
        pick("leader", figures=4),
        pick("leader", 1, "extra"),
        pick("cram", tech_level=4),
        vehicle(chassis=None),
        vehicle(movement="hover"),
        vehicle(transport=-1),
        vehicle(cram=4),
        vehicle(armour_front="0d8"),
        vehicle(armour_front="3d7"),
        vehicle(armour_front=3),
    ],
)
def test_a_wrong_or_missing_option_is_invalid(unit):
    assert codes(army(*CORE, unit)) == {"invalid-option"}


@pytest.mark.parametrize(
    "settings",
    [{"tech_level": 4}, {"tech_level": True}, {"initiative": "d4"}, {"grid": 1}, {"points": 0}],
)
def test_a_wrong_setting_is_invalid(settings):
    assert codes(army(*CORE, **settings)) == {"invalid-setting"}


def test_each_unit_has_a_card_and_salvos_share_one():
    units = (pick("salvo/light-mortar", 3), pick("infantry", 2, extra(5), figures=6))
    cards = list(evaluate(army(*units)).cards())

    assert [(c.group, c.cost, c.tracks[0].label, c.tracks[0].boxes) for c in cards] == [
        ("Fielded", "45 pts", "Figures", 6),
        ("Fielded", "45 pts", "Figures", 6),
        ("Support", "81 pts", "Salvos", 3),
    ]
    assert cards[0].profile.traits == ("Kit",)
