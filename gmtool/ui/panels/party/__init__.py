from gmtool.ui.panels.party.panel import PartyPanel

__all__ = ["PartyPanel"]
