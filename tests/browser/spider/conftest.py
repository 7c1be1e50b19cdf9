import pytest

from tests.support.spider_table import SpiderTable


@pytest.fixture
def table(page):
    return SpiderTable(page)
