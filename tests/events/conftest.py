import pytest


@pytest.fixture
def admin(club):
    return club.phone("admin")
