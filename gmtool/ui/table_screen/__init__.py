"""The players' screen. It is given a table view and never the session."""
