"""A machine's memory on the host: backups, restoring and statistics."""
