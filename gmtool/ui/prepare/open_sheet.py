"""Opens a creature's sheet. Sheets are imported on first use, to keep the launch short."""

from gmtool.model.creature import Foe
from gmtool.ui.context import Context


def open_sheet(context: Context, creature_id: str = "") -> None:
    """With no id, the sheet of a new character."""
    from gmtool.ui.prepare.character_sheet import CharacterSheet
    from gmtool.ui.prepare.foe_sheet import FoeSheet

    creature = context.session.find(creature_id)
    if isinstance(creature, Foe):
        FoeSheet(context, creature, context.window, in_fight=True).open()
    else:
        character = context.session.character(creature_id) if creature else None
        CharacterSheet(context, character, context.window).open()
