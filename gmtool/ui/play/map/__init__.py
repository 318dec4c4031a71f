from gmtool.ui.play.map.middle import Middle

__all__ = ["Middle"]
