"""The speakers, the 17 intents of "TRIP Negotiator", and what an act of each may be about.

Act(TELL_PRICE, PRICE, 12500)            the total for the amenities as they then stand
Act(TELL_PRICE, AMENITIES, "Spa pass")   what one amenity costs; no offer
Act(ADD, AMENITIES, "Spa pass")          a swap is REMOVE and then ADD, before any price
Act(ASK_CLARIFICATION, TOPIC, "Meals")   an aspect, a service or an amenity
Act(INFORM, LIKES, "Spa pass")           the traveler's taste
Act(ASK, LIKES)                          the agent asks for it
"""

from agents.dialogue import ACCEPT, GREET, REJECT

TRAVELER, AGENT = SPEAKERS = ("traveler", "agent")

ASK, INFORM, ASK_PRICE, TELL_PRICE = "Ask", "Inform", "Ask price", "Tell price"
ASK_CLARIFICATION, PROVIDE_CLARIFICATION = "Ask clarification-Y", "Provide clarification-Y"
# As in the paper's Table 7: the agent counters above the bid, and the traveler below the ask.
INCREASE, DECREASE = "Negotiate price increase", "Negotiate price decrease"
NO_CHANGE = "Negotiate price no-change"
ADD, REMOVE = "Negotiate add-X", "Negotiate remove-X"
CONSENT, CONSENT_RESPONSE = "Provide consent", "Consent response"
ACKNOWLEDGE = "Acknowledge acceptance"
INTENTS = (
    *(GREET, ASK, INFORM, ASK_PRICE, TELL_PRICE, ASK_CLARIFICATION, PROVIDE_CLARIFICATION),
    *(INCREASE, DECREASE, NO_CHANGE, ADD, REMOVE, CONSENT, CONSENT_RESPONSE),
    *(ACCEPT, REJECT, ACKNOWLEDGE),
)
# With a price, these put it forward as the speaker's own.
PRICING = (TELL_PRICE, INCREASE, DECREASE, NO_CHANGE, CONSENT_RESPONSE, ACCEPT, ACKNOWLEDGE)

PRICE, AMENITIES, TOPIC, LIKES, DISLIKES = "price", "amenities", "topic", "likes", "dislikes"
ISSUES = (PRICE, AMENITIES, TOPIC, LIKES, DISLIKES)
# The issues that an editor offers for each intent.
ABOUT: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(PRICING, (PRICE,)),
    **dict.fromkeys((GREET, CONSENT, REJECT), ()),
    **dict.fromkeys((ASK_CLARIFICATION, PROVIDE_CLARIFICATION), (TOPIC,)),
    **dict.fromkeys((ADD, REMOVE, ASK_PRICE), (AMENITIES,)),
    TELL_PRICE: (PRICE, AMENITIES),
    ASK: (AMENITIES, LIKES),
    INFORM: (LIKES, DISLIKES, AMENITIES),
}

# The paper's Tables 8 and 9.
STRATEGIES = (
    *("problem identification", "strategic proposal", "firm pricing"),
    *("definitive decision-making", "collaborative proposal", "flexible pricing"),
    *("co-operative decision-making", "no strategy"),
)
PHASES = ("relational positioning", "problem-solving", "offer generation", "decision making")


def partner_of(speaker: str) -> str:
    return AGENT if speaker == TRAVELER else TRAVELER
