"""All that knows numba. Some of it is numba's internals, so its versions are capped."""
