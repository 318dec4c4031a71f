from gmtool.ui.panels.combat.panel import CombatPanel

__all__ = ["CombatPanel"]
