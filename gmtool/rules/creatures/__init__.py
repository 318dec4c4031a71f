"""Characters and foes: their trackers, statuses, items and sheets."""
