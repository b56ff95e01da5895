import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from builder.api import tokens
from tests.support.cast import now, text_of
from tests.support.datafiles import data, rosz
from tests.support.lists import fleet, pdf_text, pick

pytestmark = pytest.mark.sqlite
HEADING = "Rules for this list"
MISSILES = fleet(
    "ea-early",
    pick("ea-early/sagittarius", missiles_f="flash", missiles_p="heavy", missiles_s="harm"),
    "ea-early/hyperion",
)


def term_links(html):
    return set(re.findall(r'href="([^"]*[?&]term=[^"]*)"', html))


def test_every_trait_link_on_every_page_opens_its_explanation(owner, narn):
    editor = narn.get_absolute_url()
    pages = [
        f"{editor}?open=flag",
        f"{editor}preview/?entry=minbari/sharlin",
        f"{editor}sheet/",
        owner.post("/play/", {"a": editor}).url,
        "/rules/acta/1/entries/minbari/sharlin/",
    ]
    for page in pages:
        links = term_links(text_of(owner.get(page)))
        assert len(links) > 5, page
        for link in links:
            address = page.partition("?")[0] * link.startswith("?") + link
            assert f'id="term-{link.rpartition("=")[2]}"' in text_of(owner.get(address))


def test_a_disputed_term_gives_both_readings_and_its_source(owner, narn):
    reply = owner.get(
        f"{narn.get_absolute_url()}?term=anti-fighter", headers={"HX-Request": "true"}
    )
    text = text_of(reply)
    assert all(part in text for part in ("base contact", 'within 2"', "Fan source", "DFS"))
    assert "<html" not in text


def test_a_lists_rules_hold_its_fleet_rules_and_special_actions(owner, narn):
    table = owner.post("/play/", {"a": narn.get_absolute_url()}).url
    for text in (owner.read(narn.get_absolute_url(), glossary="all"), owner.read(table)):
        assert all(part in text for part in ("No Surrender", "Come About", "Reactor Implosion"))
        assert "Alpha Strike" not in text


@pytest.mark.parametrize("term", ["", "stealth", "nonsense"])
def test_a_list_gives_no_term_that_it_does_not_use(owner, narn, term):
    assert owner.get(narn.get_absolute_url(), {"term": term}).status_code == 404


def test_a_share_link_opens_a_private_games_used_terms_and_no_more(owner, visitor, club):
    unused = b"""<sharedRules><rule id="s" name="Secret">
        <description>Hush.</description></rule></sharedRules>"""
    files = {
        name: content.replace(b"<entryLinks>", unused + b"<entryLinks>")
        for name, content in data().items()
    }
    sent = [SimpleUploadedFile(name, content) for name, content in files.items()]
    page = owner.post(f"/clubs/{club.pk}/rules/upload/", {"file": sent}, follow=True)
    draft = page.context["draft"]
    owner.post(page.request["PATH_INFO"], {"digest": draft.digest})
    editor = owner.post("/import/", {"file": SimpleUploadedFile("a.rosz", rosz())}).url
    tab = f"/rules/{draft.key}/{draft.version}/glossary/"
    [secret] = re.findall(r'id="term-(secret[^"]*)"', owner.read(tab))
    owner.post(f"{editor}share/")
    address = re.search(r"/s/[\w-]+/", owner.read(f"{editor}share/"))[0]

    shown = visitor.read(address)
    [link] = term_links(shown)
    assert "Moves first." not in shown
    assert "Moves first." in visitor.read(address + link)
    assert pdf_text(visitor.get(f"{address}?as=pdf").content).count("Moves first.") == 1
    assert "Hush." not in visitor.read(address, glossary="all")
    assert visitor.get(address, {"term": secret}).status_code == 404
    assert visitor.get(tab).status_code == 404


def test_the_glossary_tab_searches_traits_and_fleet_rules(visitor):
    text = visitor.read("/rules/acta/2/glossary/", q="skin dancing")
    assert "ISA: Skin Dancing" in text
    assert "Twin-Linked" not in text
    assert "Nothing matches" in visitor.read("/rules/acta/2/glossary/", q="zzz")


def test_a_pdf_ends_with_exactly_the_terms_that_its_list_uses(owner):
    fleet_list = owner.start(MISSILES)
    text = pdf_text(owner.get(f"/lists/{fleet_list.pk}/sheet/?as=pdf").content)
    appendix = re.sub(r"\W", "", text.partition(HEADING)[2])
    evaluation = now(fleet_list).evaluation

    def printed(term):
        return re.sub(r"\W", "", term.name + term.text) in appendix

    assert {t for t in evaluation.evaluator.glossary if printed(t)} == set(evaluation.glossary())
    assert all(
        part in text
        for part in ("Catastrophic Explosion", "The sources disagree", "They do no damage")
    )


@pytest.mark.parametrize(
    ("layout", "asked", "expected"),
    [
        ("cards", "", True),
        ("cards", "false", False),
        ("summary", "", False),
        ("summary", "true", True),
    ],
)
def test_cards_end_with_the_rules_and_a_summary_only_if_asked(
    owner, tmp_path, layout, asked, expected
):
    fleet_list = owner.start(MISSILES)
    query = f"layout={layout}" + f"&glossary={asked}" * bool(asked)
    source, target = tmp_path / "list.json", tmp_path / "list.pdf"
    source.write_text(json.dumps(MISSILES))
    flags = {"": [], "true": ["--glossary"], "false": ["--no-glossary"]}[asked]
    call_command("export", source, "-o", target, "--layout", layout, *flags)
    token = {"Authorization": f"Bearer {tokens.issue(owner.user, 'tests')}"}
    made = (
        owner.get(f"/lists/{fleet_list.pk}/sheet/?as=pdf&{query}").content,
        owner.get(f"/api/v1/lists/{fleet_list.pk}/export/?type=pdf&{query}", headers=token).content,
        target.read_bytes(),
    )
    assert [HEADING in pdf_text(one) for one in made] == [expected] * 3
