"""Numbers, lines and small tables, fitted to the room that they have."""
