import pytest
from hypothesis import settings

from tests.support.server import wait_until
from webapp import create_app
from webapp.sources.python import build

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def sandbox_is_built():
    """Before any server starts, so that no test shares its cores, or its children, with a build."""
    wait_until(lambda: build.status().state != "building", seconds=1200)
    assert build.status().state == "ready", build.status().cause


@pytest.fixture(scope="session")
def app():
    return create_app({"TESTING": True})


@pytest.fixture(scope="session")
def client(app):
    return app.test_client()
