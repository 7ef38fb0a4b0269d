"""Learning curves as text."""
