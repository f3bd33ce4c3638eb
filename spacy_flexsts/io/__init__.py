"""The one path by which users' files are read: source, records, layout, table."""
