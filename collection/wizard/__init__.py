"""The console in which wizards read workers’ messages and choose the agent’s replies."""
