from gmtool.ui.play.charts.panel import ChartsPanel

__all__ = ["ChartsPanel"]
