from gmtool.ui.shell.command_bar.bar import CommandBar

__all__ = ["CommandBar"]
