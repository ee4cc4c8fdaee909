"""An independent rebuild of the results in the paper on Liouvillian spectra."""
