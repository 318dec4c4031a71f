"""A campaign's history in the data folder: its undo steps, its backups and its recovery in one."""
