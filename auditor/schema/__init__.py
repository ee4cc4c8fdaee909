"""The pydantic models of claim files and audit.yaml."""
