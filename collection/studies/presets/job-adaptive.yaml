format: 1
title: Negotiate a job contract
notes: >-
  The agent learns which move brings which intent, and steers toward an even corpus. The
  wizard is asked less as the understander learns.
  Unpaid, with no quota, and set up for trying out.
conditions:
  - name: adaptive
    game: job
    role: employer
    chat:
      agent: {adaptive: {enabled: true}}
      wizard: {understand: suggest, automate: true}
consent: |
  You will negotiate a job contract in a text chat. It takes about ten minutes.

  We store what you write, under a random name, for research on dialogue systems, and may publish it. Please give no personal details. You may stop, or withdraw your data, at any time.
instructions: |
  You are the **employer**. Agree on a contract with a job candidate.

  - Write as you would to a person, such as “I can offer 90,000 with a car”.
  - Your scorecard shows what each term is worth to you. The candidate has a different one.
  - **Sign** when you agree on the terms, or **walk away** if no deal is good enough.
debrief: |
  The candidate was a computer program. A member of the research team may have read your messages as you sent them, to tell the program what you meant. We did not say so before, because people write differently when they know.

  In some versions of this study the program makes very good, very poor or vague offers on purpose, or asks you to rephrase a message that it has understood. That shows us more of the ways in which people accept, refuse and ask.
pay: {minutes: 10}
entry: {without_wizard: admit, repeat: true}
