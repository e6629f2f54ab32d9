format: 1
title: Negotiate a job contract
notes: >-
  A paid study to adapt: twenty pairs of workers negotiate with each other, with no agent and no
  wizard. Put your own details in the consent form.
conditions:
  - name: pairs
    quota: 40
    partner: human
consent: |
  We study how people negotiate in writing. You will negotiate a job contract with another participant in a text chat.

  We store your messages under a random name, use them to build and test dialogue systems, and may publish them. Please give no personal details.

  You must be 18 or older. You may stop, or withdraw your data, at any time, and you can write to us from any page.
instructions: |
  You will be either the **employer** or the **job candidate**. The game tells you which.

  - Settle the terms of a contract, in your own words. Be polite: your partner is a real person.
  - Your scorecard shows what each term is worth to you. Your partner has a different one.
  - **Sign** when you agree on the terms, or **walk away** if no deal is good enough.
  - If your partner leaves, you still get the pay for completing the study.
pay:
  currency: USD
  base: 3.00
  minutes: 15
  waiting_per_minute: 0.20
  bonus: {per_point: 0.005, above: 200, most: 2.00}
