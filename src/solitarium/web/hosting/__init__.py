"""What running the site takes: its database, limits, logs, backups and administration."""
