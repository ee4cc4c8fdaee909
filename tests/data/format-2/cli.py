import sys

LOG = sys.argv[-1]
