"""The editor of the campaign's game."""

# The key of its page.
THE_GAME = "game"
