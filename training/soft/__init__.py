"""Soft labelling as a job: its order, its pages, and what it stores."""
