"""How far annotators agree: coefficients, their breakdowns, and the report."""
