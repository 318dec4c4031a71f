"""What the players may see of a session."""
