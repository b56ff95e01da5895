from tests.support.cast import text_of


def test_a_missing_page_says_so_first_and_then_that_a_visitor_is_not_signed_in(owner, visitor):
    cause = '"cause">There is no such page, or it is private, or its link was revoked.'
    assert f"{cause} You are not signed in.<" in text_of(visitor.get("/nowhere/"))
    assert f"{cause}<" in text_of(owner.get("/nowhere/"))
