from gmtool.ui.play.party.panel import PartyPanel

__all__ = ["PartyPanel"]
