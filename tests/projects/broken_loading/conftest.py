import pytest

import config


@pytest.fixture
def store():
    store = config.open_store()
    store["ready"]
    yield store
    config.close_store(store)
