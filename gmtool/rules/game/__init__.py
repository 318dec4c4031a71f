"""Making a game, and changing it under a running campaign."""
