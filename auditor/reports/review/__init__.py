"""A review: what an audit says of a paper, and at which words. The page and the marked copies show one."""
