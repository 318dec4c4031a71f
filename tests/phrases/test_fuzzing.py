"""Whatever is typed or pasted gives a result or a refusal."""

from contextlib import suppress
from random import Random

import pytest

from gmtool.dice.amounts import Amount, added_up, dice_of, parse_amount
from gmtool.dice.sources import RandomDice
from gmtool.errors import Refusal
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.rules.campaign.markdown import blocks_of, cells_of, spans_of, stretches_of
from gmtool.rules.campaign.read_aloud import as_spoken
from gmtool.rules.campaign.tables import RollTable, SaveTable
from tests.phrases.random_lines import random_line
from tests.phrases.test_bad_input import fight, raid, survives
from tests.support import played, tides


def mixtures(pieces, count, longest):
    random = Random(0)
    return ("".join(random.choices(pieces, k=random.randint(1, longest))) for _ in range(count))


@pytest.mark.parametrize("session", [fight, raid])
def test_a_line_with_one_word_changed(session):
    random, vocabulary = Random(0), Vocabulary(session())
    slips = ["0", "-1", "9999", "10000", "100d1000", "+100", "1d6-9", "=", ",", '""', "party", "²", "1e9"]
    for _ in range(150):
        words = random_line(vocabulary, random).split()
        words[random.randrange(len(words))] = random.choice(slips)
        survives(session(), " ".join(words))


def test_an_amount_stays_in_its_range_and_reads_back():
    rolled = 0
    for text in mixtures([*"0129d+-−k%l ., ²", "d6", "66", "100", "9999", "kh"], 4000, 6):
        with suppress(Refusal):
            if isinstance(amount := parse_amount(text, 0), Amount):
                assert 0 <= added_up(amount, iter(RandomDice(0).roll(dice_of(amount)))).total <= amount.high
                assert parse_amount(str(amount), 0) == amount
                rolled += 1
    assert rolled > 50


def test_a_table_that_can_be_saved_can_be_rolled_or_says_why_not():
    pieces = [*"\n\n\n\n|\t-*#:. 012", "d6", "d66", "00", "9999", "Fog", " or more", "[[T]]", "* ", "x10"]
    results = []
    for text in mixtures(pieces, 4000, 10):
        with suppress(Refusal):
            session = played(tides(), SaveTable("T", text))
            results.append(played(session, RollTable(session.pages[-1].id)).total.result)
    assert len(results) > 500 and all(results)


def test_notes_are_read_and_a_comment_is_never_read_aloud():
    pieces = [*"\n*_`~=[]()|\\!>#- x", "[[", "]]", "**", "![[", "](", "```", "- [x] ", "1. "]
    for text in mixtures(pieces, 3000, 14):
        for _, block in blocks_of(text):
            cells = [cell for row in cells_of(block) for cell in row] if block.kind == "table" else []
            assert all(span.text for part in cells or [block.text] for span in spans_of(part))
        for line in text.split("\n"):
            assert all(0 <= one.start <= one.end <= len(line) for one in stretches_of(line))
        assert "secret" not in as_spoken(f"{text}%%secret%%{text}")


@pytest.mark.parametrize("mark", ["*", "**", "_", "==", "~~"])
def test_a_mark_that_is_left_open_ends_where_the_next_one_opens(mark):
    *_, last = spans_of(f"{mark}a " * 20_000 + f"{mark}b{mark}")
    assert last.text == "b" and last.style
