# The papers' schemes. Definitions and examples are our own; `key` is the name in files.

job-acts:
  key: acts
  title: Job-game acts
  type: acts
  unit: turn
  description: Every act that the turn performs, each with the issue and value that it names. Adapted from the NegoChat scheme.
  options:
    - name: Offer
      definition: Proposes a value for an issue.
      example: I was thinking of 90,000.
    - name: Accept
      definition: Agrees to what the other side proposed.
      example: Fine, eight hours it is.
    - name: Reject
      definition: Turns down what the other side proposed.
      example: No, I can't go that low.
    - name: Query
      definition: Asks what the other side wants or offers.
      example: What about a company car?
    - name: Greet
      definition: Opens the talk.
      example: Good morning!
    - name: Quit
      definition: Breaks off the negotiation.
      example: We are getting nowhere, so I'm leaving.

sogo-acts:
  key: speech_act
  title: SOGO speech acts
  type: set
  unit: turn
  description: "What the speaker does in dividing the items. Adapted from “SOGO: A Social Intelligent Negotiation Dialogue System”."
  options:
    - name: Request
      definition: Asks for items for the speaker.
      example: Can I have both hats?
    - name: Offer
      definition: Gives items to the other side.
      example: The books are yours.
    - name: Accept
      definition: Agrees to the division on the table.
      example: That split suits me.
    - name: Reject
      definition: Refuses the division on the table.
      example: I can't give up the ball.
    - name: Elicit preference
      definition: Asks what the other side values.
      example: Which of these matters most to you?

sogo-strategies:
  key: strategy
  title: SOGO social strategies
  type: set
  unit: turn
  description: "How the speaker builds rapport, beyond the bare move. Adapted from “SOGO: A Social Intelligent Negotiation Dialogue System”."
  options:
    - name: self-disclosure
      definition: Tells something personal, to lessen the distance.
      example: I never could resist a good hat.
    - name: shared experience
      definition: Recalls something that the two did together.
      example: You let me have the ball last round.
    - name: praise
      definition: Speaks well of the listener.
      example: You drive a clever bargain.
    - name: violation of social norm
      definition: Teases, or is rude as a friend may be.
      example: Greedy today, aren't we?
    - name: request
      definition: Softens a request with a lead-in, a reason or a promise.
      example: If you can spare the books, I'll make it up to you.
    - name: reject
      definition: Softens a refusal with regret, a reason or an alternative.
      example: I wish I could, but the hat is all I get.
    - name: gratitude
      definition: Thanks the listener.
      example: That is generous of you, thanks.
    - name: greeting
      definition: Opens warmly.
      example: Good to see you again!
    - name: closing
      definition: Takes leave warmly.
      example: I enjoyed that. Until next time!

trip-intents:
  key: acts
  title: TRIP intents
  type: acts
  unit: turn
  description: What the turn is for. It may have more than one intent. Adapted from “TRIP Negotiator”.
  options:
    - name: Greet
      definition: Opens the talk politely.
      example: Good afternoon!
    - name: Ask
      definition: Asks about a package or what it holds.
      example: What does the lake tour include?
    - name: Inform
      definition: Describes a package or a service.
      example: It covers four nights, breakfast and a boat trip.
    - name: Ask price
      definition: Asks what something costs.
      example: How much is it in all?
    - name: Tell price
      definition: States a price without bargaining.
      example: It comes to $2,400.
    - name: Ask clarification-Y
      definition: Asks for detail on one aspect, Y, of the deal.
      example: Is the transfer by bus or by car?
    - name: Provide clarification-Y
      definition: Gives detail on one aspect, Y, of the deal.
      example: A car meets you at the station.
    - name: Negotiate price increase
      definition: The agent counters with more than the traveler bid.
      example: I can't do $1,900, but $2,200 would work.
    - name: Negotiate price decrease
      definition: The traveler pushes for a lower price.
      example: Could you bring it down to $1,900?
    - name: Negotiate price no-change
      definition: Holds to the price already named.
      example: At $2,200 it is already good value.
    - name: Negotiate add-X
      definition: Proposes to add an amenity, X.
      example: Could we add the wine tasting?
    - name: Negotiate remove-X
      definition: Proposes to leave out an amenity, X.
      example: We won't need the bicycles.
    - name: Provide consent
      definition: Approves one proposed change, not yet the deal.
      example: Yes, swap those two.
    - name: Consent response
      definition: Confirms that an approved change is made.
      example: "Done: the tasting is now included."
    - name: Accept
      definition: Takes the deal as a whole.
      example: Good, we'll book it.
    - name: Reject
      definition: Turns down the deal as a whole.
      example: Then I'm afraid we'll look elsewhere.
    - name: Acknowledge acceptance
      definition: Confirms that the deal is closed.
      example: Wonderful, your booking is confirmed.

trip-strategies:
  key: strategy
  title: TRIP strategies
  type: single
  unit: turn
  description: How the travel agent negotiates in this turn. Adapted from “TRIP Negotiator”.
  options:
    - name: problem identification
      definition: Draws out or answers the traveler's needs, before any bargaining.
      example: What matters most to you on this trip?
    - name: strategic proposal
      definition: Proposes something that favours the agent's side.
      example: With the spa pass it would be $2,650, and well worth it.
    - name: firm pricing
      definition: Presents the price or terms as fixed.
      example: $2,200 is as low as this package goes.
    - name: definitive decision-making
      definition: Settles the matter with authority.
      example: We accept. The deal is closed.
    - name: collaborative proposal
      definition: Reshapes the package together with the traveler.
      example: If the bicycles are no use, shall we try the tasting instead?
    - name: flexible pricing
      definition: Moves on the price to meet the traveler.
      example: I can take off another $150 for you.
    - name: co-operative decision-making
      definition: Closes by making sure that both sides agree.
      example: If that suits you too, shall we settle on it?
    - name: no strategy
      definition: Does no negotiating.
      example: Thank you, and have a good trip.

trip-phases:
  key: phase
  title: TRIP phases
  type: single
  unit: turn
  description: The stage that the negotiation has reached. Adapted from “TRIP Negotiator”.
  options:
    - name: relational positioning
      definition: The sides set out the subject and where they stand.
      example: This is our lake tour, at $2,400.
    - name: problem-solving
      definition: They work on what divides them.
      example: Leaving out the boat trip would bring it nearer your budget.
    - name: offer generation
      definition: They put forward terms that could be taken.
      example: I can offer all of it for $2,200.
    - name: decision making
      definition: They settle the details and close, or part.
      example: Agreed. I'll send the confirmation.

trip-persona:
  key: persona_aspects
  title: Persona aspects
  type: spans
  unit: turn
  description: Mark each phrase that names an aspect of the trip, with the traveler's feeling about it. Adapted from “TRIP Negotiator”.
  options:
    - name: positive
      definition: The traveler wants or likes it.
      example: "“hiking”, in: We love hiking."
    - name: neutral
      definition: It is named with no feeling either way.
      example: "“breakfast”, in: When is breakfast?"
    - name: negative
      definition: The traveler dislikes it or would do without it.
      example: "“nightlife”, in: I don't care for nightlife."

turn-fluency:
  key: fluency
  title: Fluency
  type: ordinal
  unit: turn
  description: How well formed the language is, whatever it says. Adapted from “TRIP Negotiator”.
  options:
    - name: "1"
      definition: Cannot be understood.
      example: Price the of for lake is which tour.
    - name: "2"
      definition: Broken, but the sense can be guessed.
      example: Tour price is, the tour is cost 900.
    - name: "3"
      definition: Clear, with a learner's mistakes.
      example: The tour is costing 900 dollar for you.
    - name: "4"
      definition: Good, with a small slip at most.
      example: The tour costs $900 for the both of you.
    - name: "5"
      definition: Without fault.
      example: The tour costs $900 for the two of you.

turn-naturalness:
  key: naturalness
  title: Naturalness
  type: ordinal
  unit: turn
  description: Whether a person would say this at this point. Adapted from “TRIP Negotiator”.
  options:
    - name: "0"
      definition: Nobody would say it here.
      example: Price request received. Outputting price.
    - name: "1"
      definition: Possible, but stiff or a little off the point.
      example: I hereby inform you that the price is $900.
    - name: "2"
      definition: Just what someone might say.
      example: Sure, that one's $900.

dialogue-naturalness:
  key: dialogue_naturalness
  title: Naturalness of the dialogue
  type: ordinal
  unit: dialogue
  description: How much the whole reads like talk between people. Adapted from “TRIP Negotiator”.
  options:
    - name: "1"
      definition: Plainly artificial.
    - name: "2"
      definition: Lifelike in parts.
    - name: "3"
      definition: Could be a real conversation.

dialogue-engagingness:
  key: engagingness
  title: Engagingness
  type: ordinal
  unit: dialogue
  description: How well it would hold the traveler's interest. Adapted from “TRIP Negotiator”.
  options:
    - name: "1"
      definition: Dull or repetitive.
    - name: "2"
      definition: Holds interest at times.
    - name: "3"
      definition: Holds interest throughout.

dialogue-fairness:
  key: fairness
  title: Fairness
  type: ordinal
  unit: dialogue
  description: How evenly the outcome serves the two sides. Adapted from “TRIP Negotiator”.
  options:
    - name: "1"
      definition: One side gets nearly everything.
    - name: "2"
      definition: One side does somewhat better.
    - name: "3"
      definition: Both sides come out well.

dialogue-faithfulness:
  key: faithfulness
  title: Faithfulness
  type: ordinal
  unit: dialogue
  description: How closely it follows the traveler's preferences. Adapted from “TRIP Negotiator”.
  options:
    - name: "1"
      definition: Ignores or contradicts them.
    - name: "2"
      definition: Follows some of them.
    - name: "3"
      definition: Follows them throughout.

zestem-tags:
  key: tag
  title: ZeSTEM tags
  type: set
  unit: turn
  description: The turn's dialogue acts. Adapted from “LLM-Based Zero-Shot Soft Labeling for Anticipating Disagreement in Negotiation Dialogues”.
  options:
    - name: greet
      definition: Says hello.
      example: Hey there, how's it going?
    - name: inquire
      definition: Asks for information.
      example: How old is the bike?
    - name: inform
      definition: Answers a question.
      example: About two years.
    - name: propose
      definition: Puts forward terms.
      example: I'd give you $80 for it.
    - name: agree
      definition: Goes along with a proposal.
      example: Sounds good, deal.
    - name: disagree
      definition: Resists a proposal.
      example: I can't let it go for that.
    - name: unk
      definition: Does none of these.
      example: Hmm.

flags:
  key: flags
  title: Flags
  type: set
  unit: turn
  description: Faults that can get a dialogue dropped. Adapted from “TRIP Negotiator”.
  options:
    - name: claims to be human
      definition: The agent speaks of feelings or a life of its own, as if it were a person.
      example: I took my own kids there last summer.
