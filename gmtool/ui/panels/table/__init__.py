from gmtool.ui.panels.table.panel import TablePanel

__all__ = ["TablePanel"]
