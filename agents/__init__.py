"""Negotiation itself: games, agents, understanding and wording. No Django, no database."""
