from gmtool.ui.play.scene.panel import ScenePanel

__all__ = ["ScenePanel"]
