"""The pytest plugin. Installing Touchline enables it, so it imports the rest only when used."""

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from touchline.testing.replays import Replays

ACCEPT_FLAG = "--touchline-accept"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        ACCEPT_FLAG,
        action="store_true",
        help="rewrite the recordings of replay tests to match the present code",
    )


@pytest.fixture
def replays(request: pytest.FixtureRequest) -> Replays:
    """Checks recordings, which it looks for in `recordings/` beside the test's file."""
    from touchline.testing.replays import Replays

    return Replays(request.path.parent / "recordings", accept=request.config.getoption(ACCEPT_FLAG))
