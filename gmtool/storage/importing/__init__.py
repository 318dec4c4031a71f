"""Rosters as GMs keep them in a spreadsheet, and maps as map makers save them."""
