"""What runs the benchmark and cannot change its results: the command line, Dask and checkpoints."""
