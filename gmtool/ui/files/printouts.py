"""Character sheets, the party sheet and recaps, on paper.

Sheets get passed around the table, so they show what the players believe, and none of the GM's notes.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from gmtool.errors import Refusal
from gmtool.model.creature import HEALTH, STRESS, Character, Item
from gmtool.model.ruleset import Ruleset, Skill
from gmtool.model.session import Session
from gmtool.storage.recap import Line, Recap
from gmtool.table.build import known_afflictions
from gmtool.ui.colors import character_color
from gmtool.ui.files.pdf import ACCENT, MUTED, PICTURE, RULE, TAB, TINT, Part, pdf
from gmtool.ui.widgets.painting import draw_avatar
from gmtool.ui.widgets.pictures import PORTRAIT_SIDE, picture

MOST_ON_PARTY_SHEET = 40
_MOST_BOXES = 40
_LINES_PER_PART = 2000


def _td(html: str = "", extra: str = "", line: bool = True) -> str:
    return f"<td {'class=line' * line} {extra}>{html}</td>"


def _table(rows: Iterable[str], padding: int = 4, spacing: int = 0) -> str:
    style = "" if spacing else 'style="border-collapse: collapse"'
    body = "".join(f"<tr>{cells}</tr>" for cells in rows)
    return f'<table width="100%" cellpadding="{padding}" cellspacing="{spacing}" {style}>{body}</table>'


def _muted(text: str, size: int = 10) -> str:
    return f'<span class=muted style="font-size: {size}px">{escape(text)}</span>'


def _caption(text: str) -> str:
    return f"<span class=heading>{escape(text.upper())}</span>"


def _heading(text: str) -> str:
    return f'<p style="margin-top: 16px; margin-bottom: 2px">{_caption(text)}</p>'


def _title(title: str, subtitle: str) -> str:
    return f"<p class=title>{escape(title)}</p><p>{_muted(subtitle, 13)}</p>"


def _pips(filled: int, most: int) -> str:
    if most > 10:
        return f"{filled} of {most}"
    return f'<nobr>{"●" * filled}<span style="color: #9a9a9a">{"○" * (most - filled)}</span></nobr>'


def _boxes(crossed: int, most: int) -> str:
    """To mark with a pencil, in fives."""
    if most > _MOST_BOXES:
        return ""
    marks = "■" * crossed + "□" * (most - crossed)
    fives = " &nbsp;".join(marks[at : at + 5] for at in range(0, most, 5))
    return f'<span style="font-size: 15px; color: {MUTED}">{fives}</span>'


def _avatar(session: Session, character: Character) -> QImage:
    image = QImage(300, 300, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    portrait = picture(session.images.get(character.portrait), PORTRAIT_SIDE)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_avatar(
            painter, QRectF(10, 10, 280, 280), character.name, character_color(character.color), portrait
        )
    return image


def _trackers(session: Session, character: Character) -> Iterator[str]:
    ruleset, health, most = session.ruleset, character.public_level(HEALTH), character.max_health
    rows = [(ruleset.health_name, f"{health} of {most}", _boxes(most - health, most))]
    if ruleset.push:
        stress = character.public_level(STRESS)
        rows.append(("Stress", str(stress or ""), _boxes(stress, max(10, stress))))
    for name, value, boxes in rows:
        yield (
            _td(f"<b>{escape(name)}</b>", "width=90 valign=middle")
            + _td(value, "width=70 valign=middle")
            + _td(boxes)
        )


def _conditions(session: Session, character: Character) -> str:
    cap = session.house_rules.out_at_level
    cells = "".join(
        _td(
            f"<b>{escape(one.name)}</b> &nbsp;{_pips(character.public_level(one.name), cap)}"
            f" &nbsp;{_muted(one.out)}"
        )
        for one in session.ruleset.conditions
    )
    return _table([cells], 5) if cells else ""


def _expertise(ruleset: Ruleset) -> str:
    return ruleset.expertise.name if ruleset.expertise else ""


def _skill_row(ruleset: Ruleset, character: Character, skill: Skill) -> str:
    training = character.training(skill.name)
    attributes = training.attribute or ("/".join(skill.attributes) if len(skill.attributes) < 3 else "")
    name = f"<b>{escape(skill.name)}</b>" if training.rank else escape(skill.name)
    extras = ", ".join([*training.specializations, *[f"★ {_expertise(ruleset)}"] * training.expert])
    below = f'<br><span style="font-size: 10px; color: {ACCENT}">{escape(extras)}</span>' if extras else ""
    pips = _pips(training.rank, max(training.rank, ruleset.highest_rank))
    return _td(f"{name} &nbsp;{_muted(attributes, 9)}{below}") + _td(pips, "align=right")


def _skills(ruleset: Ruleset, character: Character) -> str:
    rows, half = (
        [_skill_row(ruleset, character, one) for one in ruleset.skills],
        (len(ruleset.skills) + 1) // 2,
    )
    left, right = (_td(_table(part), 'width="48%"', False) for part in (rows[:half], rows[half:]))
    return _table([left + _td("", 'width="4%"', False) + right], 0)


def _item_row(item: Item) -> str:
    about = [
        item.used_for,
        item.damage and f"damage {item.damage}",
        item.special and "special",
        item.material,
    ]
    about.append(item.broken and "broken")
    return (
        _td(f"<b>{escape(item.name)}</b>", 'width="34%"')
        + _td(_muted(" · ".join(str(one) for one in about if one), 11))
        + _td(_pips(item.bonus, item.max_bonus), "align=right")
    )


def _sheet(session: Session, character: Character) -> Part:
    ruleset = session.ruleset
    about = " · ".join(filter(None, [character.archetype, character.age, ruleset.name]))
    top = _td(f'<img src="{PICTURE}" width=84 height=84>', "width=100", False)
    top += _td(_title(character.name, about), "valign=middle", False)
    boxes = "".join(
        _td(
            f'<span style="font-size: 26px; font-weight: 700">{character.attributes.get(one.name, 0)}</span>'
            f"<br>{_muted(one.name)}",
            f'align=center bgcolor="{TINT}" style="padding-top: 7px; padding-bottom: 7px"'
            f' width="{100 / len(ruleset.attributes):.1f}%"',
            False,
        )
        for one in ruleset.attributes
    )
    html = [_table([top], 0), _heading("Attributes"), _table([boxes], 3, 4)]
    html += [_heading("State"), _table(_trackers(session, character)), _conditions(session, character)]
    html += [_heading("Skills"), _skills(ruleset, character)]
    blank = _td("&nbsp;") * 3
    if ruleset.gear:
        html += [_heading("Gear"), _table([*map(_item_row, character.gear), blank, blank])]
    lists = {
        ruleset.traits_name: character.traits,
        "Languages": character.languages,
        "Afflictions": known_afflictions(character),
    }
    html += [f"{_heading(name)}<p>{escape(', '.join(words))}</p>" for name, words in lists.items() if words]
    html += [_heading("Notes"), _table([blank] * 5, 5)]
    return Part("".join(html), True, _avatar(session, character))


def character_sheets_pdf(session: Session, characters: Sequence[Character]) -> bytes:
    return pdf(session.title, (_sheet(session, character) for character in characters))


def _party_row(session: Session, character: Character) -> str:
    ruleset = session.ruleset
    skills = (
        f"<b>{escape(skill.name)}&nbsp;{training.rank}</b>{'&nbsp;★' * training.expert}"
        + (
            f" {_muted('(' + ', '.join(training.specializations) + ')', 11)}"
            if training.specializations
            else ""
        )
        for skill in ruleset.skills
        if (training := character.training(skill.name)).rank or training.expert
    )
    levels = [("Stress", character.public_level(STRESS))]
    levels += [(one.name, character.public_level(one.name)) for one in ruleset.conditions]
    state = "".join(f"<br>{_muted(f'{name} {level}')}" for name, level in levels if level)
    name = f'<span style="font-size: 15px; font-weight: 700">{escape(character.name)}</span>'
    cells = [
        _td("", f'width=1 bgcolor="{character_color(character.color)}" style="padding: 2px"'),
        _td(f"{name}<br>{_muted(character.archetype)}", 'width="14%"'),
        *(
            _td(
                f'<b style="font-size: 17px">{character.attributes.get(one.name, 0)}</b>',
                f'align=center bgcolor="{TINT}"',
            )
            for one in ruleset.attributes
        ),
        _td(f"<nobr><b>{character.public_level(HEALTH)}</b> of {character.max_health}</nobr>{state}"),
        _td(", ".join(skills), 'width="32%"'),
    ]
    if ruleset.gear:
        items = (f"{escape(item.name)} {_pips(item.bonus, item.max_bonus)}" for item in character.gear)
        cells.append(_td("<br>".join(items), 'width="14%"'))
    return "".join(cells)


def party_sheet_pdf(session: Session) -> bytes:
    ruleset = session.ruleset
    if len(session.party) > MOST_ON_PARTY_SHEET:
        raise Refusal(
            f"One page holds at most {MOST_ON_PARTY_SHEET} characters. Export their sheets instead."
        )
    titles = _td() + _td(_muted("Character"))
    titles += "".join(_td(_muted(one.name), "align=center") for one in ruleset.attributes)
    titles += "".join(
        _td(_muted(title)) for title in [ruleset.health_name, "Skills", *["Gear"] * bool(ruleset.gear)]
    )
    table = _table([titles, *(_party_row(session, character) for character in session.party)], 6)
    key = f'<p style="margin-top: 6px">{_muted(f"★ {_expertise(ruleset)}")}</p>' if ruleset.expertise else ""
    html = f"{_title(session.title, f'The party · {ruleset.name}')}<p>&nbsp;</p>{table}{key}"
    return pdf(session.title, [Part(html, True)], landscape=True)


def _emphasized(text: str, names: re.Pattern[str]) -> str:
    return "".join(
        f"<b>{escape(piece)}</b>" if at % 2 else escape(piece) for at, piece in enumerate(names.split(text))
    )


def _recap_line(line: Line, names: re.Pattern[str]) -> str:
    text = _emphasized(line.text, names)
    if line.style == "scene":
        return (
            f'<p style="font-size: 17px; font-weight: 700; margin-top: 18px; margin-bottom: 4px">{text}</p>'
        )
    if line.style == "turning point":
        text = f'<b style="color: {ACCENT}">{text}</b>'
    if line.secret:
        text = f'<span style="background: {RULE}; font-size: 10px">&nbsp;secret&nbsp;</span> {text}'
    above = 10 if line.style == "turning point" else 3
    style = f"margin-top: {above}px; margin-left: {TAB}px; text-indent: -{TAB}px; white-space: pre-wrap"
    return f'<p style="{style}">{_muted(line.time)}\t{text}</p>'


def recap_pdf(recap: Recap) -> bytes:
    top = _title(recap.title, recap.subtitle)
    if recap.tally:
        rows = (
            _td(f"<b>{escape(name)}</b>" if at else _muted(name))
            + "".join(_td(one if at else _muted(one), 'align=right width="14%"') for one in numbers)
            for at, (name, *numbers) in enumerate(recap.tally)
        )
        top += _heading("The dice") + _table(rows)
    longest_first = sorted(recap.names, key=len, reverse=True)
    names = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)")
    lines = [_recap_line(line, names) for line in recap.lines] or ["<p>Nothing to tell.</p>"]
    lines[0] = top + _heading("The evening") + lines[0]
    # Laying out one part holds up the window, so a very long evening is set in several.
    parts = (Part("".join(lines[at : at + _LINES_PER_PART])) for at in range(0, len(lines), _LINES_PER_PART))
    return pdf(f"{recap.title} · {recap.subtitle}", parts)
