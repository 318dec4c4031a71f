from gmtool.ui.panels.scene.panel import ScenePanel

__all__ = ["ScenePanel"]
