"""What every other package needs: errors, limits, paths and files. It knows nothing of claims."""
