"""Opens a creature's sheet. Sheets are imported on first use, to keep the launch short."""

from gmtool.model.creature import Foe
from gmtool.ui.context import Context


def open_sheet(context: Context, creature_id: str = "") -> None:
    """With no id, the sheet of a new character."""
    from gmtool.ui.prepare.character_sheet import CharacterSheet
    from gmtool.ui.prepare.foe_sheet import FoeSheet

    session = context.session
    creature = session.find(creature_id) or session.find_elsewhere(creature_id)
    if isinstance(creature, Foe):
        FoeSheet(context, creature, context.window, in_fight=True).open()
    elif foe := next((one for one in session.library if one.id == creature_id), None):
        FoeSheet(context, foe, context.window).open()
    else:
        character = session.character(creature_id) if creature else None
        CharacterSheet(context, character, context.window).open()
