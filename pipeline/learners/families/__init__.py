"""One module for each family of learners. Each defines `FAMILY`."""
