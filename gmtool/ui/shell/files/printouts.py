"""Character sheets and the party sheet, on paper. They are made from `SheetView` alone."""

from collections.abc import Iterator, Sequence
from html import escape

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from gmtool.errors import Refusal
from gmtool.model.creature import Character
from gmtool.model.ruleset import Ruleset, Skill
from gmtool.model.session import Session
from gmtool.table.sheet import AbilityView, ItemView, SheetView, sheet_view, stash_views
from gmtool.ui.shell.files.markup import as_lines, cell, heading, muted, page_title, table
from gmtool.ui.shell.files.pdf import ACCENT, MUTED, PICTURE, TINT, Part, pdf
from gmtool.ui.widgets.colors import character_color
from gmtool.ui.widgets.painting import draw_avatar
from gmtool.ui.widgets.pictures import PORTRAIT_SIDE, picture

MOST_ON_PARTY_SHEET = 40
_MOST_BOXES = 40
# Abilities and talents that take more lines than this go on pages of their own.
_MOST_LINES = 12
_LETTERS_A_LINE = 110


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
            value, marks = _pips(one.level, one.most), muted(one.out)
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


def _expertise(ruleset: Ruleset) -> str:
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
    extras = ", ".join([*training.specializations, *[f"★ {_expertise(ruleset)}"] * training.expert])
    below = f'<br><span style="font-size: 10px; color: {ACCENT}">{escape(extras)}</span>' if extras else ""
    pips = _pips(training.rank, max(training.rank, ruleset.highest_rank))
    return cell(f"{name} &nbsp;{muted(attributes, 9)}{below}") + cell(pips, "align=right")


def _skills(ruleset: Ruleset, character: SheetView) -> str:
    rows = [_skill_row(ruleset, character, one) for one in ruleset.skills]
    half = (len(rows) + 1) // 2
    left, right = (cell(table(part), 'width="48%"', False) for part in (rows[:half], rows[half:]))
    return table([left + cell("", 'width="4%"', False) + right], 0)


def item_name(item: ItemView) -> str:
    return item.name if item.quantity == 1 else f"{item.name} × {item.quantity}"


def feat_html(feat: AbilityView) -> str:
    text = f"<br>{as_lines(feat.text)}" * bool(feat.text)
    return f"<b>{escape(feat.name)}</b> &nbsp;{muted(feat.details, 11)}{text}"


def _feats(title: str, feats: Sequence[AbilityView]) -> str:
    """A paragraph each, so that a page never ends within one."""
    paragraphs = (f'<p style="margin-top: 5px">{feat_html(one)}</p>' for one in feats)
    return heading(title) * bool(feats) + "".join(paragraphs)


def _lines(feat: AbilityView) -> int:
    return 1 + sum(1 + len(line) // _LETTERS_A_LINE for line in feat.text.splitlines())


def _item_row(item: ItemView) -> str:
    return (
        cell(f"<b>{escape(item_name(item))}</b>", 'width="34%"')
        + cell(muted(" · ".join(item.about), 11))
        + cell(_pips(item.bonus, item.max_bonus), "align=right")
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
    feats = _feats("Abilities", character.abilities) + _feats("Talents", character.talents)
    fits = sum(map(_lines, (*character.abilities, *character.talents))) <= _MOST_LINES
    html += [feats * fits, heading("Items"), table([*map(_item_row, character.gear), blank, blank])]
    lists = {
        ruleset.traits_name: character.traits,
        "Languages": character.languages,
        "Statuses": character.statuses,
    }
    html += [f"{heading(name)}<p>{escape(', '.join(words))}</p>" for name, words in lists.items() if words]
    html += [heading("Notes"), table([blank] * 3, 5)]
    yield Part("".join(html), True, _avatar(session, character))
    if not fits:
        yield Part(page_title(character.name, about) + feats)


def character_sheets_pdf(session: Session, characters: Sequence[Character]) -> bytes:
    parts = (part for one in characters for part in _sheet(session, sheet_view(session, one)))
    return pdf(session.title, parts)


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
    others = (
        one for one in character.trackers if one is not health and (one.level or (one.drains and one.most))
    )
    state = "".join(f"<br>{muted(f'{one.name} {one.level}')}" for one in others)
    state += f"<br>{muted(f'Armor {character.armor}')}" * bool(character.armor)
    name = f'<span style="font-size: 15px; font-weight: 700">{escape(character.name)}</span>'
    feats = ", ".join(one.name for one in (*character.abilities, *character.talents))
    items = (f"{escape(item_name(item))} {_pips(item.bonus, item.max_bonus)}" for item in character.gear)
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
        cell(f"<nobr><b>{health.level}</b> of {health.most}</nobr>{state}", 'width="10%"'),
        cell(", ".join(skills) + f"<br>{muted(feats, 11)}" * bool(feats), 'width="30%"'),
        cell("<br>".join(items), 'width="14%"'),
    ]
    return "".join(cells)


def _stash(session: Session) -> str:
    counters, items = stash_views(session)
    words = [f"{one.name} {one.level}{f' of {one.most}' if one.most else ''}" for one in counters]
    words += map(item_name, items)
    return f"{heading('The party shares')}<p>{escape(' · '.join(words))}</p>" * bool(words)


def party_sheet_pdf(session: Session) -> bytes:
    ruleset = session.ruleset
    if len(session.party) > MOST_ON_PARTY_SHEET:
        raise Refusal(
            f"One page holds at most {MOST_ON_PARTY_SHEET} characters. Export their sheets instead."
        )
    titles = cell() + cell(muted("Character"))
    names = [one.name for one in ruleset.attributes]
    # Many attributes have room for their first letters only.
    names = starts if len(set(starts := [name[:3] for name in names])) == len(names) > 5 else names
    titles += "".join(cell(muted(name), "align=center") for name in names)
    titles += "".join(
        cell(muted(title)) for title in [ruleset.health_name, "Skills, abilities and talents", "Items"]
    )
    rows = table(
        [titles, *(_party_row(session, sheet_view(session, character)) for character in session.party)], 6
    )
    key = f'<p style="margin-top: 6px">{muted(f"★ {_expertise(ruleset)}")}</p>' if ruleset.expertise else ""
    html = f"{page_title(session.title, f'The party · {ruleset.name}')}<p>&nbsp;</p>{rows}{key}"
    html += _stash(session)
    return pdf(session.title, [Part(html, True)], landscape=True)
