"""Character sheets and the party sheet, on paper. They are made from `SheetView` alone."""

from collections.abc import Iterator, Sequence
from html import escape

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from gmtool.errors import Refusal
from gmtool.model.creature import Character
from gmtool.model.ruleset import Ruleset, Skill
from gmtool.model.session import Session
from gmtool.table.sheet import ItemView, SheetView, sheet_view
from gmtool.ui.shell.files.markup import cell, heading, muted, page_title, table
from gmtool.ui.shell.files.pdf import ACCENT, MUTED, PICTURE, TINT, Part, pdf
from gmtool.ui.widgets.colors import character_color
from gmtool.ui.widgets.painting import draw_avatar
from gmtool.ui.widgets.pictures import PORTRAIT_SIDE, picture

MOST_ON_PARTY_SHEET = 40
_MOST_BOXES = 40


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


def _avatar(session: Session, character: SheetView) -> QImage:
    image = QImage(300, 300, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    portrait = picture(session.images.get(character.portrait), PORTRAIT_SIDE)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_avatar(
            painter, QRectF(10, 10, 280, 280), character.name, character_color(character.color), portrait
        )
    return image


def _tracker_rows(sheet: SheetView) -> Iterator[str]:
    for one in sheet.trackers:
        if one.drains and one.most:
            lost = _boxes(one.most - one.level, one.most)
            value, marks = f"{one.level} of {one.most}", lost and f"{lost} &nbsp;{muted('lost')}"
        elif one.out and one.most:
            value, marks = _pips(one.level, one.most), muted(one.out)
        else:
            value, marks = str(one.level or ""), _boxes(one.level, one.most or max(10, one.level))
        yield (
            cell(f"<b>{escape(one.name)}</b>", "width=90 valign=middle")
            + cell(value, "width=70 valign=middle")
            + cell(marks, "valign=middle")
        )


def _expertise(ruleset: Ruleset) -> str:
    return ruleset.expertise.name if ruleset.expertise else ""


def _skill_row(ruleset: Ruleset, character: SheetView, skill: Skill) -> str:
    training = character.skills[skill.name]
    attributes = training.attribute or ("/".join(skill.attributes) if len(skill.attributes) < 3 else "")
    name = f"<b>{escape(skill.name)}</b>" if training.rank else escape(skill.name)
    extras = ", ".join([*training.specializations, *[f"★ {_expertise(ruleset)}"] * training.expert])
    below = f'<br><span style="font-size: 10px; color: {ACCENT}">{escape(extras)}</span>' if extras else ""
    pips = _pips(training.rank, max(training.rank, ruleset.highest_rank))
    return cell(f"{name} &nbsp;{muted(attributes, 9)}{below}") + cell(pips, "align=right")


def _skills(ruleset: Ruleset, character: SheetView) -> str:
    rows = [_skill_row(ruleset, character, one) for one in ruleset.skills]
    half = (len(rows) + 1) // 2
    left, right = (cell(table(part), 'width="48%"', False) for part in (rows[:half], rows[half:]))
    return table([left + cell("", 'width="4%"', False) + right], 0)


def _item_row(item: ItemView) -> str:
    return (
        cell(f"<b>{escape(item.name)}</b>", 'width="34%"')
        + cell(muted(" · ".join(item.about), 11))
        + cell(_pips(item.bonus, item.max_bonus), "align=right")
    )


def _sheet(session: Session, character: SheetView) -> Part:
    ruleset = session.ruleset
    about = " · ".join(filter(None, [character.archetype, character.age, ruleset.name]))
    top = cell(f'<img src="{PICTURE}" width=84 height=84>', "width=100", False)
    top += cell(page_title(character.name, about), "valign=middle", False)
    boxes = "".join(
        cell(
            f'<span style="font-size: 26px; font-weight: 700">{character.attributes.get(one.name, 0)}</span>'
            f"<br>{muted(one.name)}",
            f'align=center bgcolor="{TINT}" style="padding-top: 7px; padding-bottom: 7px"'
            f' width="{100 / len(ruleset.attributes):.1f}%"',
            False,
        )
        for one in ruleset.attributes
    )
    html = [table([top], 0), heading("Attributes"), table([boxes], 3, 4)]
    html += [heading("State"), table(_tracker_rows(character))]
    html += [heading("Skills"), _skills(ruleset, character)]
    blank = cell("&nbsp;") * 3
    if ruleset.gear:
        html += [heading("Gear"), table([*map(_item_row, character.gear), blank, blank])]
    lists = {
        ruleset.traits_name: character.traits,
        "Languages": character.languages,
        "Statuses": character.statuses,
    }
    html += [f"{heading(name)}<p>{escape(', '.join(words))}</p>" for name, words in lists.items() if words]
    html += [heading("Notes"), table([blank] * 5, 5)]
    return Part("".join(html), True, _avatar(session, character))


def character_sheets_pdf(session: Session, characters: Sequence[Character]) -> bytes:
    return pdf(session.title, (_sheet(session, sheet_view(session, character)) for character in characters))


def _party_row(session: Session, character: SheetView) -> str:
    ruleset = session.ruleset
    skills = (
        f"<b>{escape(skill.name)}&nbsp;{training.rank}</b>{'&nbsp;★' * training.expert}"
        + (
            f" {muted('(' + ', '.join(training.specializations) + ')', 11)}"
            if training.specializations
            else ""
        )
        for skill in ruleset.skills
        if (training := character.skills[skill.name]).rank or training.expert
    )
    health = next(one for one in character.trackers if one.name == ruleset.health_name)
    others = (one for one in character.trackers if one is not health and (one.level or one.drains))
    state = "".join(f"<br>{muted(f'{one.name} {one.level}')}" for one in others)
    name = f'<span style="font-size: 15px; font-weight: 700">{escape(character.name)}</span>'
    cells = [
        cell("", f'width=1 bgcolor="{character_color(character.color)}" style="padding: 2px"'),
        cell(f"{name}<br>{muted(character.archetype)}", 'width="14%"'),
        *(
            cell(
                f'<b style="font-size: 17px">{character.attributes.get(one.name, 0)}</b>',
                f'align=center bgcolor="{TINT}"',
            )
            for one in ruleset.attributes
        ),
        cell(f"<nobr><b>{health.level}</b> of {health.most}</nobr>{state}"),
        cell(", ".join(skills), 'width="32%"'),
    ]
    if ruleset.gear:
        items = (f"{escape(item.name)} {_pips(item.bonus, item.max_bonus)}" for item in character.gear)
        cells.append(cell("<br>".join(items), 'width="14%"'))
    return "".join(cells)


def party_sheet_pdf(session: Session) -> bytes:
    ruleset = session.ruleset
    if len(session.party) > MOST_ON_PARTY_SHEET:
        raise Refusal(
            f"One page holds at most {MOST_ON_PARTY_SHEET} characters. Export their sheets instead."
        )
    titles = cell() + cell(muted("Character"))
    titles += "".join(cell(muted(one.name), "align=center") for one in ruleset.attributes)
    titles += "".join(
        cell(muted(title)) for title in [ruleset.health_name, "Skills", *["Gear"] * bool(ruleset.gear)]
    )
    rows = table(
        [titles, *(_party_row(session, sheet_view(session, character)) for character in session.party)], 6
    )
    key = f'<p style="margin-top: 6px">{muted(f"★ {_expertise(ruleset)}")}</p>' if ruleset.expertise else ""
    html = f"{page_title(session.title, f'The party · {ruleset.name}')}<p>&nbsp;</p>{rows}{key}"
    return pdf(session.title, [Part(html, True)], landscape=True)
