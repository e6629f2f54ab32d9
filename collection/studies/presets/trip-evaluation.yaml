format: 1
title: Book a trip, and rate the agent
notes: >-
  The human evaluation of “TRIP Negotiator”. Each worker meets one of four systems, and is not told
  which: a trained negotiator after PPO, its supervised stages with and without the persona, and the
  operator's language model with a prompt. Train a travel negotiator first: the study starts with your
  newest. The six ratings are adapted from the paper's, in our own words.
conditions:
  - name: ppo
    game: travel
    chat:
      agent: {model: trip, stage: ppo, model_seconds: 20}
  - name: persona
    game: travel
    chat:
      agent: {model: trip, stage: persona, model_seconds: 20}
  - name: plain
    game: travel
    chat:
      agent: {model: trip, stage: plain, model_seconds: 20}
  - name: prompted
    game: travel
    chat:
      agent: {model: language model, model_seconds: 20}
games: 3
consent: |
  You will bargain with a computer program over three holiday packages in a text chat, and rate each conversation. Nothing is really bought.

  We store your messages and answers, under a random name, for research on dialogue systems, and may publish them. Please give no personal details. You may stop, or withdraw your data, at any time.
instructions: |
  You are a **traveler**, and bargain with a **travel agent** over a package: its price, and which extras it has.

  - Chat in your own words, for **six messages or more**. Say which extras you like and dislike, ask about them, and name a total price.
  - You have a **budget**, and score what is left of it. An extra that you like is worth more than it costs, and one that you dislike is worth nothing.
  - When you agree, press **Confirm deal**. If you walk away, you score 0.
  - After each game, you rate how the agent talked.
questionnaires:
  - name: agent
    title: How did the agent do?
    when: each_game
    introduction: How far do you agree with each statement about this conversation?
    items:
      - {name: pa, dimension: traits, low: 1, high: 5, text: The agent's replies fitted what I said I liked and disliked.}
      - {name: nsc, dimension: traits, low: 1, high: 5, text: "The agent bargained in a way that suited each moment, such as proposing, giving way or standing firm."}
      - {name: npa, dimension: traits, low: 1, high: 5, text: "The agent moved us on at the right time, from getting to know my needs, to offers, to a decision."}
      - {name: fluency, dimension: language, low: 1, high: 5, text: The agent wrote correct and natural English.}
      - {name: coherence, dimension: language, low: 1, high: 5, text: Each reply followed from what had been said.}
      - {name: engagingness, dimension: language, low: 1, high: 5, text: The conversation held my attention.}
debrief: |
  We are comparing several computer programs that negotiate, and you met one of them, chosen by chance. Where its reply broke a rule of the game, a simpler program answered in its place.
pay: {minutes: 20}
entry: {without_wizard: admit}
