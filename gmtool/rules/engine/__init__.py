"""Running a command, and wording what happened for the GM and for the players."""
