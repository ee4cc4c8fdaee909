"""The four-family learner benchmark (II.4, IV.7, IV.8, IV.11).

The package runs in the environment of its own requirements.txt and imports no other pipeline module,
so work elsewhere never makes its hours of training stale.
"""
