"""Batches, threads, processes, Dask and the resume journal: all concurrency."""
