"""What each tab of the editor asks, in the order that a game is made."""
