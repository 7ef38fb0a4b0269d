"""A run in figures and words: the standings, one state, and the latest step."""
