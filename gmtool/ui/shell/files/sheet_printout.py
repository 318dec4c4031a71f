"""Character sheets on paper. They are made from `SheetView` alone."""

from collections.abc import Iterator, Sequence
from html import escape

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from gmtool.model.creature import Character
from gmtool.model.ruleset import Ruleset, Skill
from gmtool.model.session import Session
from gmtool.table.sheet import AbilityView, ItemView, SheetView, sheet_view
from gmtool.ui.shell.files.markup import as_lines, cell, heading, muted, page_title, table
from gmtool.ui.shell.files.pdf import ACCENT, MUTED, PICTURE, TINT, Part, pdf
from gmtool.ui.widgets.colors import character_color
from gmtool.ui.widgets.painting import draw_avatar
from gmtool.ui.widgets.pictures import PORTRAIT_SIDE, picture

_MOST_BOXES = 40
# Abilities and talents that take more lines than this go on pages of their own.
_MOST_LINES = 12
_LETTERS_A_LINE = 110


def pips_html(filled: int, most: int) -> str:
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


def _state_row(name: str, value: str, marks: str) -> str:
    return (
        cell(f"<b>{escape(name)}</b>", "width=90 valign=middle")
        + cell(value, "width=70 valign=middle")
        + cell(marks, "valign=middle")
    )


def _tracker_rows(sheet: SheetView) -> Iterator[str]:
    for one in sheet.trackers:
        if one.drains and one.most:
            lost = _boxes(one.most - one.level, one.most)
            value, marks = f"{one.level} of {one.most}", lost and f"{lost} &nbsp;{muted('lost')}"
        elif one.out and one.most:
            value, marks = pips_html(one.level, one.most), muted(one.out)
        elif one.drains:
            continue
        else:
            value, marks = str(one.level or ""), _boxes(one.level, one.most or max(10, one.level))
        yield _state_row(one.name, value, marks)
    counts = [(one.name, one.level) for one in sheet.trackers if one.drains and not one.most]
    if counts := [("Armor", sheet.armor)] * bool(sheet.armor) + counts:
        # With room beside each for a pencil.
        pairs = (
            f"<nobr><b>{escape(name)}</b> &nbsp;{level:,}{'&nbsp;' * 24}</nobr>" for name, level in counts
        )
        yield cell(" ".join(pairs), "colspan=3")


def expertise_name(ruleset: Ruleset) -> str:
    return ruleset.expertise.name if ruleset.expertise else ""


def _skill_row(ruleset: Ruleset, character: SheetView, skill: Skill) -> str:
    training = character.skills[skill.name]
    # Of many, there is room for the one that the tray starts from.
    best = max(skill.attributes, key=lambda one: character.attributes.get(one, 0), default="")
    named = (
        "/".join(skill.attributes)
        if len(skill.attributes) < 3
        else best * (not skill.attribute_per_character)
    )
    attributes = training.attribute or named
    name = f"<b>{escape(skill.name)}</b>" if training.rank else escape(skill.name)
    extras = ", ".join([*training.specializations, *[f"★ {expertise_name(ruleset)}"] * training.expert])
    below = f'<br><span style="font-size: 10px; color: {ACCENT}">{escape(extras)}</span>' if extras else ""
    pips = pips_html(training.rank, max(training.rank, ruleset.highest_rank))
    return cell(f"{name} &nbsp;{muted(attributes, 9)}{below}") + cell(pips, "align=right")


def _skills(ruleset: Ruleset, character: SheetView) -> str:
    rows = [_skill_row(ruleset, character, one) for one in ruleset.skills]
    half = (len(rows) + 1) // 2
    left, right = (cell(table(part), 'width="48%"', False) for part in (rows[:half], rows[half:]))
    return table([left + cell("", 'width="4%"', False) + right], 0)


def item_name(item: ItemView) -> str:
    return item.name if item.quantity == 1 else f"{item.name} × {item.quantity}"


def ability_html(ability: AbilityView) -> str:
    text = f"<br>{as_lines(ability.text)}" * bool(ability.text)
    return f"<b>{escape(ability.name)}</b> &nbsp;{muted(ability.details, 11)}{text}"


def _abilities(title: str, abilities: Sequence[AbilityView]) -> str:
    """A paragraph each, so that a page never ends within one."""
    paragraphs = (f'<p style="margin-top: 5px">{ability_html(one)}</p>' for one in abilities)
    return heading(title) * bool(abilities) + "".join(paragraphs)


def _lines(ability: AbilityView) -> int:
    return 1 + sum(1 + len(line) // _LETTERS_A_LINE for line in ability.text.splitlines())


def _item_row(item: ItemView) -> str:
    return (
        cell(f"<b>{escape(item_name(item))}</b>", 'width="34%"')
        + cell(muted(" · ".join(item.about), 11))
        + cell(pips_html(item.bonus, item.max_bonus), "align=right")
    )


def _sheet(session: Session, character: SheetView) -> Iterator[Part]:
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
    abilities = _abilities("Abilities", character.abilities) + _abilities("Talents", character.talents)
    fits = sum(map(_lines, (*character.abilities, *character.talents))) <= _MOST_LINES
    html += [abilities * fits, heading("Items"), table([*map(_item_row, character.gear), blank, blank])]
    lists = {
        ruleset.traits_name: character.traits,
        "Languages": character.languages,
        "Statuses": character.statuses,
    }
    html += [f"{heading(name)}<p>{escape(', '.join(words))}</p>" for name, words in lists.items() if words]
    html += [heading("Notes"), table([blank] * 3, 5)]
    yield Part("".join(html), True, _avatar(session, character))
    if not fits:
        yield Part(page_title(character.name, about) + abilities)


def character_sheets_pdf(session: Session, characters: Sequence[Character]) -> bytes:
    parts = (part for one in characters for part in _sheet(session, sheet_view(session, one)))
    return pdf(session.title, parts)
