"""Programs that play. Nothing here loads NumPy or Numba until it is asked to search."""
