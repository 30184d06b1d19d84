import pytest

from tests.table.room import Room


@pytest.fixture
def room(tmp_path):
    return Room(tmp_path)
