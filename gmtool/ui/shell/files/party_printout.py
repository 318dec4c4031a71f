"""The whole party on one page. It is made from `SheetView` alone."""

from html import escape

from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.table.sheet import SheetView, sheet_view, stash_views
from gmtool.ui.shell.files.markup import cell, heading, muted, page_title, table
from gmtool.ui.shell.files.pdf import TINT, Part, pdf
from gmtool.ui.shell.files.sheet_printout import expertise_name, item_name, pips_html
from gmtool.ui.widgets.colors import character_color

MOST_ON_PARTY_SHEET = 40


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
    abilities = ", ".join(one.name for one in (*character.abilities, *character.talents))
    items = (f"{escape(item_name(item))} {pips_html(item.bonus, item.max_bonus)}" for item in character.gear)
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
        cell(", ".join(skills) + f"<br>{muted(abilities, 11)}" * bool(abilities), 'width="30%"'),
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
    key = (
        f'<p style="margin-top: 6px">{muted(f"★ {expertise_name(ruleset)}")}</p>' if ruleset.expertise else ""
    )
    html = f"{page_title(session.title, f'The party · {ruleset.name}')}<p>&nbsp;</p>{rows}{key}"
    html += _stash(session)
    return pdf(session.title, [Part(html, True)], landscape=True)
