"""Printed numbers, intervals, expressions and statistics, all in decimal arithmetic."""
