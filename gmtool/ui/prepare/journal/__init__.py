"""The journal: its page in Prepare, and the form for a line, which the log opens too."""
