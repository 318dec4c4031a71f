"""The library's foes on paper, for the GM alone."""

from collections.abc import Iterator, Sequence
from html import escape

from gmtool.model.creature import Foe
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.tracker import HEALTH
from gmtool.rules.checks.hits import usual_damage
from gmtool.rules.creatures.foe_values import resistance_of, values_in_use
from gmtool.rules.creatures.standing import actions_per_round, tracker_of
from gmtool.rules.creatures.talents import traits_apart
from gmtool.rules.creatures.trackers import level_text
from gmtool.table.sheet import ability_views, item_view, talent_views
from gmtool.ui.shell.files.markup import muted, page_title
from gmtool.ui.shell.files.pdf import ACCENT, Part, pdf
from gmtool.ui.shell.files.sheet_printout import ability_html, item_name

_KEPT_TOGETHER = 14


def _figures(session: Session, foe: Foe) -> dict[str, object]:
    ruleset = session.ruleset
    figures: dict[str, object] = {tracker_of(ruleset, foe, HEALTH).name: foe.max_health}
    figures |= {"Armor": foe.armor} if foe.armor else {}
    figures |= {key.title(): getattr(foe, key) for key in values_in_use(ruleset, foe.rolls_dice)}
    if (rules := ruleset.negotiation) and not foe.rolls_dice:
        figures[rules.resisted_by] = resistance_of(foe, rules.resisted_by)
    figures |= {"Damage": usual_damage(ruleset, foe), "Actions": actions_per_round(session, foe)}
    return figures | {one.name: level_text(foe, one.key) for one in foe.counters}


def _skills(ruleset: Ruleset, foe: Foe) -> Iterator[tuple[str, object]]:
    for name, training in foe.skills.items():
        expertise = [ruleset.expertise.name] if training.expert and ruleset.expertise else []
        extras = ", ".join([*training.specializations, *expertise])
        yield name, f"{training.rank} ({extras})" if extras else training.rank


def _line(figures: dict[str, object]) -> str:
    pairs = (f"<nobr>{escape(name)} <b>{escape(str(value))}</b></nobr>" for name, value in figures.items())
    return " &nbsp;·&nbsp; ".join(pairs)


def _lines(session: Session, foe: Foe) -> Iterator[str]:
    ruleset = session.ruleset
    about = " · ".join([f"as “{foe.alias}”"] * bool(foe.alias) + ["boss"] * foe.boss + ["ally"] * foe.ally)
    yield f'<b style="font-size: 18px; color: {ACCENT}">{escape(foe.name)}</b> &nbsp;{muted(about, 12)}'
    yield _line(_figures(session, foe))
    if foe.rolls_dice:
        yield from (_line(dict(foe.attributes)), _line(dict(_skills(ruleset, foe))))
    yield escape(", ".join(foe.traits)) * traits_apart(ruleset)
    yield from map(ability_html, (*ability_views(ruleset, foe), *talent_views(ruleset, foe)))
    for item in map(item_view, foe.gear):
        details = " · ".join([f"+{item.bonus}"] * bool(item.max_bonus) + list(item.about))
        yield f"<b>{escape(item_name(item))}</b> &nbsp;{muted(details, 11)}"
    yield from (f"<span class=muted>{escape(line)}</span>" for line in foe.notes.splitlines())


def _foe(session: Session, foe: Foe) -> str:
    """A page ends between paragraphs, so a foe is one paragraph unless it is very long."""
    lines = list(filter(None, _lines(session, foe)))
    first, rest = "<br>".join(lines[:_KEPT_TOGETHER]), lines[_KEPT_TOGETHER:]
    style = "line-height: 120%"
    return f'<p style="margin-top: 18px; {style}">{first}</p>' + "".join(
        f'<p style="{style}">{line}</p>' for line in rest
    )


def foes_pdf(session: Session, foes: Sequence[Foe]) -> bytes:
    title = page_title(session.title, f"Foes, for the GM only · {session.ruleset.name}")
    return pdf(session.title, [Part(title + "".join(_foe(session, foe) for foe in foes))])
