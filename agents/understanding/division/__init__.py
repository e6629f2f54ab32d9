"""Understanding the division game: clauses, their speech acts and items, and preferences."""
