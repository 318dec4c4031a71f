"""Rulesets, sample sessions, icons and the font."""
