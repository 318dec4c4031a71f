"""The grammar: every kind of line, by topic."""
