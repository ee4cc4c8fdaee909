"""One module for each family of artifact formats. Each turns a file into a `Table`."""
