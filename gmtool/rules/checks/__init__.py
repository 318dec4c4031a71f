"""Pools, rolling, pushing, results and hits."""
