"""The file: its connection, backups, restoring and migrations."""
