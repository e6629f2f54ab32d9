"""A project's negotiation domains: the editor, uploads and the outcome space."""
