"""The live path: from a person’s message to the stored, delivered reply."""
