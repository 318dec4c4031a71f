import pytest

from tests.ui.random_evening import GAMES, RandomEvening


@pytest.mark.parametrize("seed", range(len(GAMES)), ids=GAMES)
def test_a_random_evening(launch, seed):
    evening = RandomEvening(launch(), seed)
    try:
        evening.play(50)
    finally:
        print(*evening.moves, sep="\n")
    assert len(evening.session.log) > 5
