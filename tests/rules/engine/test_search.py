import pytest

from rules.engine.search import finder, keywords
from tests.support.lists import bundled
from tests.support.searches import FOUND, NOT_FOUND


@pytest.mark.parametrize(("query", "phrases"), FOUND)
def test_a_search_ignores_spacing_marks_case_and_accents(query, phrases):
    assert finder(query)(keywords(*phrases))


@pytest.mark.parametrize(("query", "phrases"), NOT_FOUND)
def test_a_search_does_not_join_unrelated_words(query, phrases):
    assert not finder(query)(keywords(*phrases))


def test_every_ship_is_found_by_its_name_run_together_or_taken_apart():
    for offer in bundled("acta").reference.entries:
        joined = "".join(filter(str.isalnum, offer.title))
        apart = offer.title.replace("'", " ").replace("-", " ")
        assert all(finder(query)(offer.keywords) for query in (joined, apart)), offer.title
