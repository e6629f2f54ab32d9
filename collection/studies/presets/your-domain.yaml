format: 1
title: Negotiate an agreement
notes: >-
  A plain start for a game of your own: one condition, no wizard, and texts that fit any domain.
  Choose the game under Conditions. Unpaid, with no quota.
conditions:
  - name: plain
consent: |
  You will negotiate an agreement in a text chat. It takes about ten minutes.

  We store what you write, under a random name, for research on negotiation, and may publish it. Please give no personal details. You may stop, or withdraw your data, at any time.
instructions: |
  Agree with your partner on each of the issues.

  - Write as you would to a person, and name the terms that you want.
  - Your scorecard shows what each term is worth to you. Your partner has a different one.
  - **Sign** when you agree on the terms, or **walk away** if no deal is good enough.
debrief: |
  Your partner was a computer program. We did not say so before, because people write differently when they know.
pay: {minutes: 10}
