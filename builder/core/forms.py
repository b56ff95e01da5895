"""Reading what the site's hand-written forms send."""

from django.http import QueryDict


def last_values(data: QueryDict) -> dict[str, str]:
    """A ticked box follows the hidden field that speaks for an unticked one, so the last counts."""
    return {key: data.getlist(key)[-1] for key in data}
