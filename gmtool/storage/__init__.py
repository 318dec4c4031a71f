"""Session files, their history, rulesets, import and export."""
