"""Understanders: from free text to acts."""
