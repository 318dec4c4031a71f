"""The menu actions, as the command bar and the shortcut sheet name them."""

from gmtool.ui.actions import Registered


def action_name(registered: Registered) -> str:
    """An action of a submenu may make sense only with it: "Export: Roster"."""
    name, submenu = registered.action.iconText(), registered.menu.partition("/")[2]
    return f"{submenu}: {name}" if submenu and submenu.removesuffix("s") not in name else name
