import pytest

from outline.tools import Toolbox
from tests.tools.shop import make_shop


@pytest.fixture
def shop(tmp_path):
    return make_shop(tmp_path / "shop")


@pytest.fixture
def toolbox(shop):
    with Toolbox(shop) as opened:
        yield opened
