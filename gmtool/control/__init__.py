"""The controller: signals, undo, autosave and locking."""
