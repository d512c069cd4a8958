"""SQL and migrations. Nothing here is public."""
