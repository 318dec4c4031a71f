"""Fights, turns and zones."""
