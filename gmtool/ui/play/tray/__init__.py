from gmtool.ui.play.tray.panel import TrayPanel

__all__ = ["TrayPanel"]
