"""The pipeline of "TRIP Negotiator": supervised learning, reward models, PPO, evaluation."""
