"""Windows for preparation, away from the flow of play."""
