"""The map as the GM sees and changes it, in Prepare and in Play."""
