"""The database's own text index over libraries: each listing's runs of three letters, and its club.

Triggers keep it, and only when a shared list's words change. It has no model, so no backup holds
it, and `migrate` makes it. It only narrows a search: the columns still decide what matches.

A new index is filled in batches, newest listings first, and is not used until it is whole. Until
then, the one row of `battleline_unindexed` holds the highest id that is still to do.
"""

from collections.abc import Sequence
from typing import Any

from django.db import connection, transaction

from builder.clubs.models import Listing

#: With more candidates than this, reading the library in order soon fills a page.
MOST_CANDIDATES = 500
MOST_LETTERS = 20
#: Listings indexed in one transaction.
BATCH = 200

COLUMNS = "keywords", "headline_words", "entry_words"
CHANGED = " OR ".join(f"old.{column} <> new.{column}" for column in COLUMNS)
WORDS = " || ' ' || ".join(f"list.{column}" for column in COLUMNS)
LISTINGS = "clubs_listing listing JOIN lists_fleetlist list ON list.id = listing.fleet_list_id"
TRIGGERS = "library_shared", "library_withdrawn", "library_edited"

SQLITE_FILL = f"""
    INSERT INTO battleline_library (rowid, words)
    SELECT listing.id, listing.club_id || ' ' || {WORDS} FROM {LISTINGS}"""
SQLITE = [
    "DROP TABLE IF EXISTS battleline_library",
    """CREATE VIRTUAL TABLE battleline_library
        USING fts5(words, tokenize='trigram', detail=none, columnsize=0)""",
    f"""CREATE TRIGGER library_shared AFTER INSERT ON clubs_listing
        BEGIN {SQLITE_FILL} WHERE listing.id = new.id; END""",
    """CREATE TRIGGER library_withdrawn AFTER DELETE ON clubs_listing
        BEGIN DELETE FROM battleline_library WHERE rowid = old.id; END""",
    f"""CREATE TRIGGER library_edited AFTER UPDATE OF {", ".join(COLUMNS)} ON lists_fleetlist
        WHEN {CHANGED} BEGIN
            DELETE FROM battleline_library
            WHERE rowid IN (SELECT id FROM clubs_listing WHERE fleet_list_id = new.id);
            {SQLITE_FILL} WHERE list.id = new.id;
        END""",
]

# An array under a GIN index needs no extension, which a host's database user may not create.
GRAMS = f"battleline_trigrams({WORDS}) || listing.club_id::text"
POSTGRESQL_FILL = f"INSERT INTO battleline_library SELECT listing.id, {GRAMS} FROM {LISTINGS}"
OR_UPDATE = "ON CONFLICT (id) DO UPDATE SET grams = excluded.grams"
POSTGRESQL = [
    "DROP TABLE IF EXISTS battleline_library",
    """CREATE TABLE battleline_library (
        id bigint PRIMARY KEY, grams text[] COLLATE "C" NOT NULL)""",
    """CREATE OR REPLACE FUNCTION battleline_trigrams(text) RETURNS text[]
        LANGUAGE plpgsql IMMUTABLE AS $$ BEGIN RETURN ARRAY(
            SELECT DISTINCT substr(word, start, 3)
            FROM (SELECT DISTINCT unnest(string_to_array($1, ' ')) AS word) words,
                generate_series(1, length(word) - 2) start
        ); END $$""",
    f"""CREATE OR REPLACE FUNCTION battleline_index_library() RETURNS trigger
        LANGUAGE plpgsql AS $$ BEGIN
            IF TG_OP = 'INSERT' THEN
                -- Waits for an edit that is under way, which cannot see this listing.
                PERFORM FROM lists_fleetlist WHERE id = new.fleet_list_id FOR SHARE;
                {POSTGRESQL_FILL} WHERE listing.id = new.id {OR_UPDATE};
            ELSIF TG_OP = 'DELETE' THEN
                DELETE FROM battleline_library WHERE id = old.id;
            ELSE
                {POSTGRESQL_FILL} WHERE list.id = new.id {OR_UPDATE};
            END IF;
            RETURN NULL;
        END $$""",
    """CREATE OR REPLACE TRIGGER library_shared AFTER INSERT OR DELETE ON clubs_listing
        FOR EACH ROW EXECUTE FUNCTION battleline_index_library()""",
    f"""CREATE OR REPLACE TRIGGER library_edited
        AFTER UPDATE OF {", ".join(COLUMNS)} ON lists_fleetlist
        FOR EACH ROW WHEN ({CHANGED}) EXECUTE FUNCTION battleline_index_library()""",
    # Every search reads all the pending entries, so they are kept few.
    """CREATE INDEX battleline_library_grams ON battleline_library USING gin (grams)
        WITH (gin_pending_list_limit = 256)""",
]

BACKLOG = [
    "DROP TABLE IF EXISTS battleline_unindexed",
    "CREATE TABLE battleline_unindexed (highest bigint NOT NULL)",
    "INSERT INTO battleline_unindexed SELECT id FROM clubs_listing ORDER BY id DESC LIMIT 1",
]
#: Starts a search. It gives a NULL if the index is not whole.
UNLESS_UNFILLED = "SELECT NULL FROM battleline_unindexed UNION ALL"


def candidates(club_id: str, words: Sequence[str]) -> list[int] | None:
    """The ids of all listings that may hold these words, or None if the index cannot narrow it."""
    words = [word[:MOST_LETTERS] for word in words if len(word) >= 3]
    if not words:
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                f"""{UNLESS_UNFILLED} SELECT id FROM battleline_library
                WHERE grams @> (battleline_trigrams(%s) || %s::text) LIMIT %s""",
                [" ".join(words), club_id, MOST_CANDIDATES + 1],
            )
        else:
            grams = {word[n : n + 3] for word in (*words, club_id) for n in range(len(word) - 2)}
            quoted = ('"{}"'.format(gram.replace('"', '""')) for gram in sorted(grams))
            cursor.execute(
                f"""{UNLESS_UNFILLED} SELECT rowid FROM battleline_library
                WHERE battleline_library MATCH %s LIMIT %s""",
                [" ".join(quoted), MOST_CANDIDATES + 1],
            )
        found = [row[0] for row in cursor.fetchall()]
    return found if len(found) <= MOST_CANDIDATES and None not in found else None


def before_migrate(**signal: Any) -> None:
    """SQLite alters a table by making it anew, which it cannot do while a trigger names it."""
    if connection.vendor == "sqlite":
        _execute([f"DROP TRIGGER IF EXISTS {name}" for name in TRIGGERS])


def build(**signal: Any) -> None:
    """Makes the index anew if a part is missing, as after a restore, and fills its first batch."""
    tables = connection.introspection.table_names()
    if "clubs_listing" not in tables:
        return
    on_postgresql = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT FROM pg_trigger WHERE tgrelid = 'clubs_listing'::regclass AND tgname = %s"
            if on_postgresql
            else "SELECT 1 FROM sqlite_master WHERE name = %s",
            [TRIGGERS[0]],
        )
        if cursor.fetchall() and "battleline_unindexed" in tables:
            return
    with transaction.atomic():
        before_migrate()
        _execute([*(POSTGRESQL if on_postgresql else SQLITE), *BACKLOG])
        fill_some()


def highest_unindexed() -> int:
    """The id from which filling goes on, or 0 if the index is whole."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT coalesce(max(highest), 0) FROM battleline_unindexed")
        return int(cursor.fetchone()[0])


@transaction.atomic
def fill_some() -> None:
    """Indexes the next batch. What a trigger has indexed meanwhile is left as it is."""
    highest = highest_unindexed()
    left = Listing.objects.filter(pk__lte=highest).order_by("-pk").values_list("pk", flat=True)
    following = next(iter(left[BATCH : BATCH + 1]), 0)
    batch = "WHERE listing.id > %s AND listing.id <= %s"
    with connection.cursor() as cursor:
        cursor.execute(
            f"{POSTGRESQL_FILL} {batch} ON CONFLICT DO NOTHING"
            if connection.vendor == "postgresql"
            else f"""{SQLITE_FILL} {batch}
                AND NOT EXISTS (SELECT 1 FROM battleline_library WHERE rowid = listing.id)""",
            [following, highest],
        )
        cursor.execute("UPDATE battleline_unindexed SET highest = %s", [following])
        cursor.execute("DELETE FROM battleline_unindexed WHERE highest = 0")


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
