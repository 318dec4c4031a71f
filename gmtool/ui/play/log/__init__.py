from gmtool.ui.play.log.panel import LogPanel

__all__ = ["LogPanel"]
