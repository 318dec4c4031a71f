from gmtool.ui.panels.log.panel import LogPanel

__all__ = ["LogPanel"]
