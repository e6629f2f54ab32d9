"""The pages on which researchers import, browse and compare corpora."""
