"""A manuscript as it is printed, the numbers in it, and the claims that account for them."""
