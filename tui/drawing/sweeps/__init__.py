"""One recorded step, update by update."""
