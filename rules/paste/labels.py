"""Lines that say what they are: “Player: …”, “Settings: …”, “Rules: …”."""

from rules.paste import exports, keywords, lines
from rules.paste.lines import Line
from rules.paste.post import KEPT, WORKED_OUT, Post
from rules.paste.statements import statement


def read(line: Line, post: Post) -> None:
    row, last = line.row, post.last
    match line.label:
        case lines.TITLE:
            post.title = "" if line.value == keywords.UNTITLED else line.value
            post.add(row, "name", "The list's name")
        case keywords.NAME if last and row.indent > last.row.indent:
            last.mention.names.append(line.value)
            post.add(row, "comment", f"Part of line {last.row.number}")
        case keywords.NAME if not post.name:
            post.name = line.value
            post.add(row, "name", "The list's name")
        case keywords.PLAYER if not post.player:
            post.player = line.value
            post.add(row, "name", "The player")
        case keywords.RULES:
            _rules(line, post)
        case keywords.SETTINGS:
            _settings(line, post)
        case lines.COLUMNS:
            post.add(row, "heading", "The columns of a table")
        case lines.DEPARTED:
            post.add(row, "unread", f"this is {keywords.DEPARTED}.")
        case lines.DERIVED_LINE if post.exported:
            post.add(row, "comment", WORKED_OUT)
        case lines.EVENT:
            post.notes.append(row.text)
            post.add(row, "comment", f"{KEPT}. Its restrictions do not apply.")
        case _:
            post.notes.append(line.value if line.label == keywords.NOTES else row.text)
            post.add(row, "comment", KEPT)


def _rules(line: Line, post: Post) -> None:
    vocabulary, catalogue = post.vocabulary, post.vocabulary.catalogue
    if named := keywords.RulesLine.parse(line.row.text):
        ours = named.means(catalogue.name, catalogue.version, catalogue.digest)
    else:
        sentences = lines.terms_of(line.value[: exports.LONGEST_TITLE], vocabulary)
        ours = any(statement(terms, vocabulary).game for terms in sentences)
    if ours:
        post.add(line.row, "setting", line.value)
    else:
        in_use = f"{catalogue.name}, version {catalogue.version}"
        post.add(line.row, "unread", f"these are not the rules in use ({in_use}).")


def _settings(line: Line, post: Post) -> None:
    settings = post.vocabulary.catalogue.settings
    found = [exports.labelled(part, settings) for part in exports.parts(line.value)]
    if all(found):
        post.state(line.row, {key: {value} for key, value in filter(None, found)})
    else:
        post.add(line.row, "unread", "one of these settings is not in the rules.")
