"""What the docs page fills in. tests/builder/api/test_examples.py sends each one.

A word in capitals, such as LIST_ID, stands for something of the caller's own.
"""

from typing import Any

LIST_FILE = {
    "game": "acta",
    "name": "Patrol",
    "settings": {"fleet": "narn", "level": "raid", "points": 5},
    "selections": [{"id": "flag", "entry": "narn/gquan"}, {"entry": "narn/katoc", "count": 2}],
}
FORMAT = {
    "name": "Raid",
    "settings": {"level": "raid", "points": 5},
    "restrictions": {"banned_entries": ["narn/bintak"]},
}
REINFORCEMENT = {"order": "reinforce", "inputs": {"entry": "narn/katoc", "name": "Vengeance"}}

#: Requests' bodies, by operation.
BODIES: dict[str, Any] = {
    "check": LIST_FILE,
    "create_list": LIST_FILE,
    "replace_list": LIST_FILE,
    "edit_list": {"op": "add", "entry": "narn/katoc"},
    "suggestions": {"goal": "finish"},
    "create_share_link": {"fixed": False, "with_notes": False},
    "edit_collection": {"counts": {"narn/katoc": 4}, "steps": {"narn/gquan": 1}},
    "start_battle": {"list": "LIST_ID"},
    "join_battle": {"token": "SIDE_TOKEN", "player": "Sam"},
    "change_side": {"player": "Sam"},
    "make_move": {"id": "move-1", "unit": "flag.1", "action": "hit", "inputs": {"damage": 7}},
    "confirm_result": {"scores": [20, 5], "winner": 0},
    "create_club": {"name": "Tuesday Club"},
    "rename_club": {"name": "Thursday Club"},
    "join_club": {"token": "INVITATION_TOKEN"},
    "set_role": {"role": "organiser"},
    "add_comment": {"text": "More fighters?"},
    "create_event": {
        "club": "CLUB_ID",
        "ruleset": {"id": "acta"},
        "name": "Spring Open",
        "deadline": "2099-04-01T18:00:00+01:00",
        "time_zone": "Europe/London",
    },
    "create_format": FORMAT,
    "replace_format": FORMAT,
    "change_event": {"place": "Walsall Town Hall", "cap": 32, "public_page": "players"},
    "sign_up": {"team": "Tuesday Club"},
    "add_event_player": {"name": "Walk-in", "team": "Thursday Club"},
    "change_event_player": {"checked_in": True},
    "submit": {"format": "FORMAT_ID", "list": "LIST_ID"},
    "review": {"status": "returned", "note": "The flagship is over the limit."},
    "change_tournament": {"seen": 0, "win": 2, "tie_breaks": ["victory-points", "head-to-head"]},
    "finish_tournament": {"finished": True},
    "change_entrant": {"player": "PLAYER_ID", "dropped": True},
    "pair_round": {"number": 1},
    "change_round": {"seen": "VERSION_TOKEN", "scenario": "Ambush", "minutes": 90},
    "change_pairing": {"seen": "VERSION_TOKEN", "player": "PLAYER_ID", "opponent": None},
    "publish_round": {"seen": "VERSION_TOKEN"},
    "discard_round": {"seen": "VERSION_TOKEN"},
    "set_clock": {"seen": "VERSION_TOKEN", "clock": "start"},
    "report_result": {"seen": 0, "first": 12, "second": 7},
    "choose_list": {"submission": "SUBMISSION_ID"},
    "create_campaign": {"club": "CLUB_ID", "name": "Border War", "ruleset": "acta"},
    "change_campaign": {"seen": "SETUP_TOKEN", "figures": {"won": 8}},
    "advance_campaign": {"turn": 1, "step": "repairs"},
    "join_campaign": {"list": "LIST_ID", "inputs": {"roll": True}},
    "set_presence": {"active": False},
    "quote_order": REINFORCEMENT,
    "give_order": {**REINFORCEMENT, "price": 6},
    "arrange_battle": {"attacker": "ROSTER_ID", "defender": "RIVAL_ID", "scenario": "call-to-arms"},
    "send_force": {"purchases": ["PURCHASE_ID"]},
    "propose_report": {"seen": 0, "winner": 0, "scores": [20, 5], "story": "They broke and ran."},
    "confirm_report": {"seen": 1},
    "reverse_entry": {"reason": "Entered twice"},
}

#: Parts of addresses that name something which every server has.
PATH_PARAMETERS = {"game": "acta", "key": "acta", "version": 2, "entry_key": "narn/gquan"}
