"""Turns links into drafts of claims, and keeps those that run."""
