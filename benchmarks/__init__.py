"""Measurements whose figures the manual reports."""
