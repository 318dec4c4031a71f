"""A check as the tray shows it: its cells on the stage, its verdict, and its odds in color."""

from collections.abc import Collection, Iterable, Mapping
from html import escape

from msgspec.structs import replace

from gmtool.dice.pool import size
from gmtool.dice.pushing import Place
from gmtool.dice.shown import ShownGroup, shown
from gmtool.model.check import Check
from gmtool.model.session import Session
from gmtool.rules.checks.chances import Chance
from gmtool.rules.checks.narration import cost_words, roller, verdict
from gmtool.rules.checks.push import push_obstacle
from gmtool.rules.checks.results import Result, results
from gmtool.rules.checks.stakes import push_stakes
from gmtool.rules.engine.wording import for_gm, successes_text, unbroken
from gmtool.rules.procedures.listing import command_of
from gmtool.ui.play.tray.stage import Cell
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.colors import Tone
from gmtool.ui.widgets.text import shortened

_TONES: dict[bool | None, Tone] = {True: "good", False: "bad", None: "plain"}


def _is_drawn(check: Check) -> bool:
    return check.stalemates and not any(one.passed for one in results(check))


def _tone(check: Check, result: Result) -> Tone:
    return "plain" if _is_drawn(check) else _TONES[result.passed]


def inked(text: object, color: str, bold: bool = False) -> str:
    return f'<span style="color:{color};font-weight:{600 if bold else 400}">{escape(str(text))}</span>'


def chances_html(main: Chance, others: Iterable[Chance], dire: Iterable[Chance] = ()) -> str:
    colors = theme.colors()
    pieces = [
        inked(unbroken(main), colors.good if main.chance >= 0.5 else colors.text, bold=True),
        *(escape(unbroken(chance)) for chance in others),
        *(inked(unbroken(chance), colors.bad, bold=True) for chance in dire),
    ]
    return "&nbsp;· ".join(pieces)


def dice_each(check: Check) -> str:
    """What to call out to a whole group."""
    return "Dice: " + ", ".join(f"{shortened(roll.side.name, 11)} {size(roll.pool)}" for roll in check.rolls)


def _holding(groups: tuple[ShownGroup, ...], held: Collection[Place]) -> tuple[ShownGroup, ...]:
    return tuple(
        replace(
            group,
            dice=tuple(
                replace(die, state="held") if (index, at) in held else die
                for at, die in enumerate(group.dice)
            ),
        )
        for index, group in enumerate(groups)
    )


def _title(session: Session, check: Check, index: int) -> str:
    roll = check.rolls[index]
    name = for_gm([roller(session, roll)])
    if roll.attacker and any(other.target != roll.target for other in check.rolls):
        return f"vs {roll.target_name}"
    return f"{name}, {roll.part}" if roll.part else name


def blank_cells(session: Session, check: Check) -> list[Cell]:
    return [
        Cell(
            shown(roll.pool),
            _title(session, check, at),
            "" if roll.side.fixed is None else f"fixed at {roll.side.fixed}",
            fixed=roll.side.fixed is not None,
        )
        for at, roll in enumerate(check.rolls)
    ]


def cells(session: Session, check: Check, held: Mapping[int, Collection[Place]]) -> list[Cell]:
    made = []
    for at, (roll, result) in enumerate(zip(check.rolls, results(check), strict=True)):
        pushable = not push_obstacle(session, check, at)
        groups = shown(roll.pool, pushable)
        score = successes_text(result.successes) + (f" {result.shared:+d}" if result.shared else "")
        groups = _holding(groups, held.get(at, ()) if pushable else ())
        made.append(
            Cell(
                groups,
                _title(session, check, at),
                score,
                _tone(check, result),
                pushable,
                roll.side.fixed is not None,
                called=roll.got,
            )
        )
    return made


def story_of(session: Session, check: Check, index: int) -> str:
    return (
        for_gm([roller(session, check.rolls[index]), command_of(check).deed(session, check, index)])
        + (f", {part} part" if (part := check.rolls[index].part) else "")
        + " · called out" * (check.rolls[index].got is not None)
        + " · secret" * check.secret
    )


def verdict_of(session: Session, check: Check, index: int) -> tuple[str, str, Tone]:
    """Who did what, and with what result."""
    result = results(check)[index]
    outcome = for_gm([verdict(session, check, index)])
    if check.stalemates:
        outcome = ", stalemate" if _is_drawn(check) else ", wins" if result.passed else ", loses"
    elif result.extra and session.ruleset.benefits and not (result.shared or check.rolls[index].all_count):
        outcome = f", {result.extra} extra"
    elif not outcome and result.passed is not None:
        outcome = ", wins" if result.passed else f", needs {result.need}"
    return (
        story_of(session, check, index),
        successes_text(result.successes) + outcome,
        _tone(check, result),
    )


def details_wordings(session: Session, check: Check, index: int, held: Collection[Place]) -> list[str]:
    """In HTML, ever shorter. The risks of a push give way before what would be ruin."""
    colors, roll = theme.colors(), check.rolls[index]
    told = [for_gm(sentence) for sentence in command_of(check).consequences(session, check)]
    told += [f"{amount} damage dealt" for amount in roll.dealt.values() if amount is not None]
    pieces = [inked(sentence + ".", colors.text, bold=True) for sentence in told]
    if roll.cost:
        pieces.append(
            inked(f"Pushed: {cost_words(session.ruleset, roll.cost).text or 'at no cost'}.", colors.warning)
        )
    elif not push_obstacle(session, check, index, held) and (
        stakes := push_stakes(session, check, index, held)
    ):
        gain, risks, ruin = stakes.gain, stakes.risks, stakes.ruin
        wordings = [f"{start} {chances_html(gain, risks, ruin)}" for start in ("If pushed:", "Push:")]
        wordings += [
            f"Push: {chances_html(gain, risks[:kept], ruin)}&nbsp;…" for kept in reversed(range(len(risks)))
        ]
        wordings += [
            f"Push: {chances_html(gain, (), ruin[:kept])}&nbsp;…" for kept in reversed(range(len(ruin)))
        ]
        return [" ".join([*pieces, one]) for one in wordings]
    return [" ".join(pieces)]
