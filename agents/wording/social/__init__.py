"""SOGO's social phase: strategies that word a move of the division game so as to build rapport."""
