from gmtool.ui.play.combat.panel import CombatPanel

__all__ = ["CombatPanel"]
