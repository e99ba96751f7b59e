import pytest

from hexfleet.server.storage.settings import shared_setting
from tests.review.doors import Doors


@pytest.fixture
def doors(install_ruleset):
    shared_setting.cache_clear()
    return install_ruleset(Doors())
