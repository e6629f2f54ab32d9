format: 1
title: Negotiate a job contract
notes: >-
  A paid study to adapt: the natural agent against the biased one, 25 workers each, with a wizard,
  a comprehension check, a short questionnaire and a bonus. Put your own details in the consent form.
conditions:
  - name: natural
    quota: 25
    role: employer
    chat:
      wizard: {understand: suggest}
  - name: biased
    quota: 25
    role: employer
    chat:
      agent: {solicit: true, rephrase: true}
      wizard: {understand: suggest}
consent: |
  We study how people negotiate in writing. You will negotiate a job contract in a text chat, and then answer a few questions.

  We store your messages and answers under a random name, use them to build and test dialogue systems, and may publish them. Please give no personal details. We cannot tell you everything about the study beforehand, and will explain it at the end.

  You must be 18 or older. You may stop, or withdraw your data, at any time, and you can write to us from any page.
instructions: |
  You are the **employer**. Agree on a contract with a job candidate.

  - Write in your own words, as you would to a person. Please do not use an AI tool.
  - Your scorecard shows what each term is worth to you. The candidate has a different one, and cannot see yours.
  - The more points you score, the higher your bonus.
  - **Sign** when you agree on the terms, or **walk away** if no deal is good enough.
check:
  - text: Which side are you on?
    options: [The candidate's, The employer's, Neither]
    answer: The employer's
  - text: Who can see your scorecard during the game?
    options: [Both sides, "I can, but the candidate cannot", Only the candidate]
    answer: I can, but the candidate cannot
questionnaires:
  - name: experience
    items:
      - {name: understood, text: The candidate understood me., dimension: ease}
      - {name: repeated, text: I had to repeat myself too often., dimension: ease, reversed: true}
      - {name: fair, text: The result was fair.}
      - name: partner
        text: Who do you think the candidate was?
        type: choice
        options: [A person, A program, I cannot tell]
      - {name: comments, text: "Is there anything else that you want to tell us?", type: text, required: false}
debrief: |
  The candidate was a computer program. A member of the research team may have read your messages as you sent them, to tell the program what you meant. We did not say so before, because people write differently when they know.

  For half of our participants the program makes very good or very poor offers on purpose, and asks them to rephrase messages that it has understood. That shows us more of the ways in which people accept and refuse.
pay:
  currency: USD
  base: 3.00
  minutes: 15
  waiting_per_minute: 0.20
  bonus: {per_point: 0.005, above: 210, most: 2.00}
