format: 1
title: Share books, hats and balls
notes: >-
  The study of “SOGO: A Social Intelligent Negotiation Dialogue System”: plain wording against
  social strategies that a wizard chooses, six games each, then 15 questions on rapport. The
  questions are adapted: they follow the paper's item for item, in other words. For a third,
  automatic arm, add a condition and set “Choosing the agent's reply” to Automatic. Unpaid, with
  no quota, and set up for trying out; the paper had 30 workers in each arm.
games: 6
conditions:
  - name: plain
    game: division
    role: a
    chat:
      limits: {game_seconds: 600}
  - name: sogo
    game: division
    role: a
    chat:
      agent: {wording: social}
      wizard: {choose: manual, edit: true}
      limits: {game_seconds: 600}
consent: |
  You will play six short bargaining games in a text chat, and then answer 15 questions.

  We store your messages and answers, under a random name, for research on dialogue systems, and may publish them. Please give no personal details. We cannot tell you everything about the study beforehand, and will explain it at the end. You may stop, or withdraw your data, at any time.
instructions: |
  You and a computer agent share some **books, hats and balls**, six times over.

  - Each item is worth some points to you, and all together are worth 10. Your partner has different values, and neither of you sees the other's. Items and values change in every game.
  - Chat in your own words, such as “I'd like the hats, and you can have the rest”.
  - When you agree, press **Enter the split** and enter what **you** take.
  - If the two entries do not fit together, or someone walks away, you both score 0 in that game.
questionnaires:
  - name: rapport
    title: How was it?
    introduction: Think of all six games. How far do you agree with each statement?
    items:
      - {name: q1, low: 0, high: 7, dimension: coordination, text: The agent and I were on the same wavelength.}
      - {name: q2, low: 0, high: 7, dimension: coordination, reversed: true, text: "I was ill at ease, and held back things that I wished to say."}
      - {name: q3, low: 0, high: 7, dimension: coordination, reversed: true, text: Talking with the agent left me frustrated.}
      - {name: q4, low: 0, high: 7, dimension: attentiveness, text: The agent seemed to listen to me.}
      - {name: q5, low: 0, high: 7, dimension: attentiveness, reversed: true, text: The agent's messages held little interest for me.}
      - {name: q6, low: 0, high: 7, dimension: attentiveness, text: The agent treated me with respect and took my concerns into account.}
      - {name: q7, low: 0, high: 7, dimension: positivity, text: The agent behaved towards me as a friend would.}
      - {name: q8, low: 0, high: 7, dimension: positivity, text: I warmed to the agent and found it likeable.}
      - {name: q9, low: 0, high: 7, dimension: positivity, text: I seemed to matter to the agent.}
      - {name: q10, low: 0, high: 7, dimension: face, reversed: true, text: The bargaining hurt my pride.}
      - {name: q11, low: 0, high: 7, dimension: feeling about the negotiation, reversed: true, text: The agent was quite unwilling to work with me.}
      - {name: q12, low: 0, high: 7, dimension: feeling about the negotiation, text: "I am content with what I got, next to what the agent got."}
      - {name: q13, low: 0, high: 7, dimension: feeling about the negotiation, text: These games were a good start for dealing with this agent again.}
      - {name: q14, low: 0, high: 7, dimension: perceived rapport, text: There was a sense of rapport between us.}
      - {name: q15, low: 0, high: 7, dimension: information disclosure, text: I was happy to tell the agent things.}
debrief: |
  A computer program decided what to offer and what to accept. For half of our participants it also made friendly small talk, and a member of the research team may have read the chat as it went on, and picked or edited the program's words. We did not say so before, because people write differently when they know.

  The program has no feelings or tastes. We are studying whether such talk changes how people bargain, and how they feel about it.
pay: {minutes: 25}
entry: {without_wizard: admit, repeat: true}
