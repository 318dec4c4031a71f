"""Session files, backups, import and export."""
