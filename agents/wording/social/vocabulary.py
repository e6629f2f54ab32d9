"""The names that a file of strategies may use."""

from agents.games.division import ITEMS

STRATEGIES = (
    "self-disclosure",
    "shared experience",
    "praise",
    "violation of social norm",
    "request",
    "reject",
    "gratitude",
    "greeting",
    "closing",
)
EMOTICONS = ("happy", "sad", "fear", "anger", "surprise", "disgust")
LEAD_INS = ("greeting", "refusal", "but", "entering", "filler")

MOVES = (
    "proposal",
    "counter",
    "refusal",
    "acceptance",
    "question",
    "clarification",
    "closing",
    "reminder",
    "farewell",
)

# The paper's five categories (its Table 4).
PRECONDITIONS = {
    "speech act": (
        "user proposes",
        "user requests",
        "user offers",
        "user accepts",
        "user rejects",
        "user asks",
        "user greets",
        "user thanks",
        "user closes",
        "user states a preference",
        "agent answers",
    ),
    "sentiment": ("user is positive", "user is negative"),
    "history": (
        "first game",
        "later game",
        "first turn",
        "long talk",
        "user concedes",
        "agent concedes",
        "agent repeats",
        "deal last game",
        "no deal last game",
        "quick deal last game",
        "long talk last game",
        "deals running",
    ),
    "entity": (
        "user asks a lot",
        "good for agent",
        *(f"agent favours {item}s" for item in ITEMS),
        *(f"user likes {item}s" for item in ITEMS),
    ),
    "strategy": tuple(f"{word} {name}" for word in ("after", "used") for name in STRATEGIES),
}
NOT = "not "

# The slots that say the move, and those that say something else.
MOVE_SLOTS = ("plain", "split", "mine", "yours")
SLOTS = (
    *MOVE_SLOTS,
    "but",
    "entering",
    "favourite",
    "spare",
    "liked",
    "liked_before",
    "liked_again",
    "i_had",
    "you_had",
    "game",
    "streak",
    *EMOTICONS,
)
