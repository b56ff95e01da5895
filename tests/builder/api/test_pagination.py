from builder.clubs.services import members


def test_paging_links_use_the_public_address(api, owner, settings):
    for name in ("One", "Two", "Three"):
        members.create(owner.user, name)
    settings.PUBLIC_URL = "https://lists.example"
    page = api.owner("GET clubs/?page=2&page_size=1")
    assert page["previous"] == "https://lists.example/api/v1/clubs/?page_size=1"
    assert page["next"] == "https://lists.example/api/v1/clubs/?page=3&page_size=1"
