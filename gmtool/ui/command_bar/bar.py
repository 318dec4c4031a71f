from PySide6.QtWidgets import QWidget

from gmtool.ui.context import Context


class CommandBar(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setFixedHeight(52)
