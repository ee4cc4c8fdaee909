"""The commands that make artifacts: their order, their records, and running them."""
