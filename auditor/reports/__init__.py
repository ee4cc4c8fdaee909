"""One module for each way to show results. All render the same `Report`."""
