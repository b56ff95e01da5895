import pytest

from tests.support.battles import Table


@pytest.fixture
def table(owner, narn):
    return Table.of(owner, narn)


@pytest.fixture
def joined(table, visitor):
    """The owner's game, with the visitor as its second side."""
    table.join(visitor)
    return table
