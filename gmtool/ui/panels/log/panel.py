from gmtool.ui.context import Context
from gmtool.ui.widgets.panel import Panel


class LogPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__("Log")
