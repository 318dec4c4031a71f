"""Command-bar text to commands, with completion."""
