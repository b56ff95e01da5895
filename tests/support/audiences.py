"""Who gets in at each route, when it is asked about the owner's things. A new route goes here."""

from django.urls import URLResolver, get_resolver

ALL = {"owner", "clubmate", "outsider", "visitor"}

AUDIENCES = [
    (
        ALL,
        """
        healthz home import paste-review example lists bin shared recover rulesets clubs join
        battles join-battle shared-report game-example-xlsx game-example-csv
        account_signup account_login account_logout account_inactive account_reset_password
        account_reset_password_done account_reset_password_from_key
        new-folder move-lists print-lists bin-lists restore-lists destroy-lists
        collections collection collection-edit
        collection-import collection-csv collection-xlsx
        offline service-worker manifest confirm-mail unsubscribe
        api:check-list api:game-list api:schema api:docs
        """,
    ),
    (
        {"owner", "clubmate", "outsider"},
        """
        account account_email account_download account_delete account_change_password
        api:battle-list api:battle-join api:campaign-list api:club-join
        api:collection-list api:collection-detail api:collection-edit api:miniature-list
        for-you notice read-notices notice-mail
        tokens new-club api:list-list api:club-list api:event-list api:design-list
        """,
    ),
    (
        {"owner", "clubmate"},
        """
        new rules glossary charts entries entry
        club members listing comment events event enter house-rules rule-changes
        campaigns campaign campaign-rules join-campaign campaign-list campaign-roster
        campaign-roster-pdf campaign-ship campaign-ledger campaign-entry new-campaign-battle
        campaign-battle api:campaign-detail api:campaign-setup api:roster-list api:roster-detail
        api:engagement-list api:engagement-detail api:ledger-list api:ledger-reversal
        api:ruleset-detail api:entry-list api:entry-detail api:club-detail
        api:library-list api:library-detail api:library-export
        api:member-list api:member-detail api:comment-list api:comment-detail
        public-event event-calendar leave-event
        api:event-enter api:event-withdraw api:player-list api:player-detail
        api:event-detail api:format-list api:format-detail api:format-build api:submission-list
        rounds round round-now round-clock pairings-pdf slips-pdf projector club-results
        standings standings-pdf standings-csv api:standing-list api:round-list api:round-detail
        api:result-list api:tournament api:tournament-entrant
        """,
    ),
    (
        {"owner"},
        """
        editor edit preview move-menu reusable forget-design sheet history
        revision restore change-ruleset
        offline-plan compare matchup mend finish api:list-suggestions
        battle tap rematch delete-battle
        blank-board resume-battle battle-moves battle-side battle-guest battle-result reopen-battle
        battle-report api:battle-detail api:battle-layout api:battle-board api:battle-result
        api:side-detail api:move-list
        share revoke duplicate delete undelete revoke-token rename-folder delete-folder
        set-role remove-member invitation rename-club share-with-club withdraw delete-comment
        new-event change-event delete-event new-format format delete-format build submit
        verdicts-only change-player
        add-player player enter-for submission review reveal pack event-table task
        new-campaign advance-campaign change-campaign campaign-places delete-campaign
        campaign-presence campaign-order campaign-ship-order campaign-battle-act campaign-report
        api:campaign-step api:roster-quote api:roster-orders api:engagement-force
        api:engagement-table api:engagement-report api:engagement-confirmation
        house-draft house-constraints house-prices house-revise house-publish house-discard
        house-spreadsheet house-csv house-xlsx house-priced house-name house-new-entry house-entry
        house-ban house-limit house-constraint house-price house-rates house-setting house-upload
        give-game delete-game add-game blank-game game-upload game-xlsx game-spreadsheet
        game-basics game-weapons game-traits game-edit game-trait game-new-faction game-faction
        game-new-stat game-stat game-new-unit game-unit game-new-weapon game-weapon
        game-new-weapon-stat game-weapon-stat
        api:list-detail api:list-unbin api:list-edit api:list-verdict api:list-export
        api:revision-list api:revision-detail api:revision-restore api:used-before-list
        api:share-list api:share-detail api:invitation
        api:event-reveal api:submission-detail api:submission-review api:submission-export
        pair round-action round-details round-seat round-scores finish-tournament scoring field
        entrant pairing choose-list pairing-battle api:tournament-finish
        api:round-change api:round-seat api:round-publish api:round-clock api:round-show-lists
        api:round-discard api:result-detail api:result-report api:result-choose
        """,
    ),
    # Only for a list in the bin, and for staff.
    (set(), "destroy account_admin_login"),
]

ROUTES = {name: audience for audience, names in AUDIENCES for name in names.split()}


def routes(patterns=None, prefix="", arguments=()):
    """The name of each route, with those of its arguments."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        names = (*arguments, *pattern.pattern.regex.groupindex)
        if not isinstance(pattern, URLResolver):
            yield f"{prefix}{pattern.name}", names
        elif pattern.namespace != "admin":
            inner = f"{pattern.namespace}:" if pattern.namespace else prefix
            yield from routes(pattern.url_patterns, inner, names)
