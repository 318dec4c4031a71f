from gmtool.ui.play.table.panel import TablePanel

__all__ = ["TablePanel"]
