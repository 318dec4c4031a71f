from gmtool.ui.panels.charts.panel import ChartsPanel

__all__ = ["ChartsPanel"]
