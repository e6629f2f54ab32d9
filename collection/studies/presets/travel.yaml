format: 1
title: Book a trip
notes: >-
  The travel game of “TRIP Negotiator”: the worker is a traveler with a budget and tastes, and the
  rule-based agent sells a package from the catalogue. To compare it with people, as a Turing test
  does, add a condition with another worker as the partner, or with a wizard. Unpaid, with no quota,
  and set up for trying out.
conditions:
  - name: agent
    game: travel
    chat:
      limits: {game_seconds: 900}
consent: |
  You will bargain over a holiday package in a text chat, and then answer five questions. Nothing is really bought.

  We store your messages and answers, under a random name, for research on dialogue systems, and may publish them. Please give no personal details. You may stop, or withdraw your data, at any time.
instructions: |
  A **traveler** and a **travel agent** bargain over one package: its price, and which extras it has. The game tells you which side you are on.

  - Chat in your own words. Name a total price, ask about anything in the package, or add, remove or swap extras.
  - The traveler has a **budget**, and scores what is left of it. An extra that they like is worth more than it costs, and one that they dislike is worth nothing.
  - The agent has a **lowest price**, and scores what the deal brings in above it.
  - Neither sees the other's figures. Both figures change as extras come and go.
  - When you agree, press **Confirm deal**. If someone walks away, you both score 0.
questionnaires:
  - name: experience
    title: How was it?
    introduction: How far do you agree with each statement?
    items:
      - {name: natural, low: 1, high: 5, text: My partner's messages read naturally.}
      - {name: engaging, low: 1, high: 5, text: The conversation held my interest.}
      - {name: fair, low: 1, high: 5, text: The outcome was fair to both sides.}
      - {name: understood, low: 1, high: 5, text: My partner understood what I wanted.}
      - {name: partner, type: choice, options: [A person, A computer program], text: "Who do you think your partner was?"}
debrief: |
  Your partner was a computer program that follows fixed rules. We did not say so before, because we are studying whether people can tell, and how they bargain with it.
pay: {minutes: 10}
entry: {without_wizard: admit, repeat: true}
