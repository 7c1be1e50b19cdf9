"""Many deals at once, on Dask."""
