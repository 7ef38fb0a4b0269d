"""From a scene to characters, at any zoom, with its legend."""
