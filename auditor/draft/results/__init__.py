"""Every value that the result files hold or sum up to, in an index of bounded size."""
