"""The shot bank of a project: its changes to the built-in prompts."""
