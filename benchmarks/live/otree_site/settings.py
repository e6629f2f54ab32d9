"""The oTree project that `make bench` measures. It runs in an environment of its own."""

SESSION_CONFIGS = [
    {"name": agent, "app_sequence": ["talk"], "num_demo_participants": 2}
    for agent in ("constant", "real")
]
SESSION_CONFIG_DEFAULTS = {"real_world_currency_per_point": 1, "participation_fee": 0}
LANGUAGE_CODE = "en"
SECRET_KEY = "only ever on loopback"
