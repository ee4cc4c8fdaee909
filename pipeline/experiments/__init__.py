"""One module for each stage of audit.yaml, named as the stage."""
