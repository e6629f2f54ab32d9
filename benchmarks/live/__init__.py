"""The live path under load, beside oTree: `make bench`."""
