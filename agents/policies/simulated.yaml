# How a simulated worker answers. The tables are those of "Collecting Better Training Data using
# Biased Agent Policies in Negotiation Dialogues". The counts from NegoChat are of 70 of its
# dialogues, and `python -m benchmarks.adaptive --part rates` makes them again.

# Table 3. People cannot see what was solicited, so the columns go by what the offer is worth to them.
offer:
  good: {Offer: 11, Accept: 88, Reject: 0, Query: 1}
  other: {Offer: 58, Accept: 23, Reject: 18, Query: 1}
  # NegoChat: the answers to offers in the bottom quarter of the person's range.
  bad: {Offer: 367, Accept: 73, Reject: 129, Query: 31}

# NegoChat: the answers to an agent that made no offer.
no_offer: {Offer: 82, Accept: 1, Reject: 4, Query: 8}

# Table 2, natural. It stands in for the moves on which there is no data: a yes-or-no question, a
# vague offer and a restatement.
natural: {Offer: 840, Accept: 237, Reject: 241, Query: 74}

# Table 4: what comes back when a turn of each intent is to be rephrased.
rephrase:
  Offer: {Offer: 100, Accept: 0, Reject: 0, Query: 0}
  Accept: {Offer: 3, Accept: 94, Reject: 0, Query: 3}
  Reject: {Offer: 46, Accept: 0, Reject: 48, Query: 6}
  Query: {Offer: 11, Accept: 0, Reject: 0, Query: 89}

# Table 2 has 6 greetings in 30 dialogues.
greeting: 20

# The rest is our own choice.
# An offer is good from this percentage of the way between the worker's worst and best values.
good_from: 75
bad_to: 25
# How often a yes or a no names nothing.
bare: 50
# The worker gives up after this many messages, plus so many for each issue.
patience: 16
patience_per_issue: 4
# A message with one of these is taken as a request to rephrase.
rephrase_cues: [other words, another way, rephrase, different words, how else, word that differently]
# And with one of these, as a move on which there is no data.
yes_or_no_cues: [yes or no, yes or a no]
detour_cues: [something in mind, a rough idea, recap]
