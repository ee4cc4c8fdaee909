"""The four-family learner benchmark (II.4, IV.7, IV.8, IV.11).

It runs in the environment of its own requirements.txt. The modules here and in families/ decide its
results and import no other part of the pipeline, so work elsewhere never makes hours of training stale.
"""
