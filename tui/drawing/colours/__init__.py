"""The inks that a world is painted in, and how each terminal shows them."""
