from gmtool.ui.command_bar.bar import CommandBar

__all__ = ["CommandBar"]
