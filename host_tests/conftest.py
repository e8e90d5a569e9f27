import sys

import pytest
from hypothesis import settings

from support import short_names

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--short-names", action="store_true", help="test the firmware as `rps flash` compiles it"
    )


def pytest_configure(config):
    if config.getoption("--short-names"):
        sys.meta_path.insert(0, short_names.Finder())


@pytest.fixture(autouse=True)
def away_from_the_users_things(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("RPS_DATA_DIR", str(tmp_path_factory.mktemp("data")))
    monkeypatch.delenv("RPS_BRAIN", raising=False)
