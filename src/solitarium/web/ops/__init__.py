"""What a host does to the stored site: migrations, backups and clean-up."""
