from gmtool.ui.context import Context
from gmtool.ui.widgets.panel import Panel


class TrayPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__("Dice tray")
