"""Who gets in at each route, when it is asked about the owner's things. A new route goes here."""

ALL = {"owner", "clubmate", "outsider", "visitor"}

AUDIENCES = [
    (
        ALL,
        """
        healthz home import paste-review example lists bin shared recover rulesets clubs join
        battles
        account_signup account_login account_logout account_inactive account_reset_password
        account_reset_password_done account_reset_password_from_key
        collections collection collection-import collection-csv collection-xlsx
        api:check api:games api:schema api:docs
        """,
    ),
    (
        {"owner", "clubmate", "outsider"},
        """
        account account_email account_download account_delete account_change_password
        tokens new-club api:lists api:clubs api:events
        """,
    ),
    (
        {"owner", "clubmate"},
        """
        new rules charts entries entry
        club members listing comment events event enter house-rules
        api:ruleset api:entries api:entry api:club api:library api:listing api:listing-export
        api:event api:formats api:format api:build api:submissions
        """,
    ),
    (
        {"owner"},
        """
        editor edit preview reusable forget-design sheet history revision restore change-ruleset
        compare matchup mend finish api:suggestions
        battle tap rematch delete-battle
        share revoke duplicate delete undelete revoke-token
        set-role remove-member invitation rename-club share-with-club withdraw delete-comment
        new-event change-event delete-event new-format format delete-format build submit
        add-player player enter-for submission review reveal pack event-table
        house-draft house-constraints house-prices house-revise house-publish house-discard
        house-spreadsheet house-csv house-xlsx house-priced house-name house-new-entry house-entry
        house-ban house-constraint house-price house-rates house-setting house-upload
        api:list api:unbin api:edits api:verdict api:export api:revisions api:revision api:restore
        api:reveal api:submission api:review api:submission-export
        """,
    ),
    # Only for a list in the bin, and for staff.
    (set(), "destroy account_admin_login"),
]

ROUTES = {name: audience for audience, names in AUDIENCES for name in names.split()}
