"""An offline companion for the game master at a real table."""

__version__ = "2.0.1"
