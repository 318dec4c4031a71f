"""Rosters as GMs keep them in a spreadsheet."""
