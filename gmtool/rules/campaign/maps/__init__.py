"""A scene's map: its zones, tokens, fog and pins."""
