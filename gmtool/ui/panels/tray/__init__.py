from gmtool.ui.panels.tray.panel import TrayPanel

__all__ = ["TrayPanel"]
