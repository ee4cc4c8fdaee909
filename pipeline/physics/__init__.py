"""The Lindblad model, its spectrum, and the coordinates taken from it."""
