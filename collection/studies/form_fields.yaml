# The designer's words for each setting of a study file. The form itself follows the schema, so a
# setting that is missing here still gets a control. `*` stands for any entry of a list.
sections:
  Basics: [title, games, notes]
  Conditions: [conditions]
  Consent and instructions: [consent, instructions, check]
  Questionnaires: [questionnaires]
  Debrief: [debrief]
  Pay: [pay]
  Learning and stopping: [learning, stop]
  Recruiting: [recruiter]
  Entry and time limits: [entry, limits]
  Completion codes: [codes]

# A condition's settings that only some games use. `issues` is any domain of the project.
only_for:
  scorecards: [job, issues]
  catalogue: [travel]
  chat.agent.solicit: [job, issues]
  chat.agent.rephrase: [job, issues]
  chat.agent.max_rephrases: [job, issues]
  chat.agent.adaptive: [job, issues]
  chat.agent.model: [division, travel]
  chat.agent.stage: [travel]
  chat.agent.rollouts: [division]
  chat.social: [division]
  chat.wizard.rank: [division]
  chat.wizard.agreement: [division]

fields:
  title: {help: Workers see this.}
  games: {label: Games for each worker}
  notes: {label: Notes for researchers, help: Workers never see these., rows: 2}
  consent:
    label: Consent form
    help: "Markdown works: **bold**, lists and links. The length and the pay are added below it."
  instructions: {help: Markdown works. Workers can read them again during a game.}
  debrief:
    label: What workers are told at the end
    help: Shown to everyone who entered a game, however it ended. Required with a wizard.

  conditions:
    noun: condition
    help: Each worker is assigned at random to one of the emptiest. A new one copies the last.
  conditions.*.name: {help: Stored with each dialogue. Workers never see it.}
  conditions.*.quota: {help: Workers who complete it. Empty means no limit.}
  conditions.*.game: {help: "A built-in game, or one of your domains."}
  conditions.*.partner: {choices: {agent: The agent, human: Another worker}}
  conditions.*.role: {label: The worker's role, choices: {"": The game's first role}}
  conditions.*.scorecards: {help: At most one for each role. A role with none ticked uses its first.}
  conditions.*.catalogue: {help: "For the travel game. Upload your own under Domains."}
  conditions.*.instructions:
    label: Further instructions
    help: Added to the study's instructions in this condition only.
    rows: 2
  conditions.*.chat: {label: ""}
  conditions.*.chat.understander:
    help: What reads the worker's text. The built-in rules, a model that you trained, or spacy for the division game.
  conditions.*.chat.forecaster:
    help: A trained forecaster for this game. Its risk of no deal shows in the console and on the dashboard, and never to workers.
  conditions.*.chat.agent.name: {label: Policy}
  conditions.*.chat.agent.solicit:
    label: Solicit Accept and Reject
    help: Makes very good or very poor offers, to draw out the rarer answers.
  conditions.*.chat.agent.rephrase:
    label: Ask for rephrases
    help: Asks the worker to say an acceptance or a rejection in other words.
  conditions.*.chat.agent.max_rephrases: {label: Most rephrase requests in a game}
  conditions.*.chat.agent.concession: {label: Concession rate, help: Above 1 gives way sooner.}
  conditions.*.chat.agent.model:
    label: Trained negotiator
    help: For the division game or the travel game. Train one under Models. The policy stands in if it fails.
    choices: {"": "None: the policy plays", language model: "The language model, with a prompt"}
  conditions.*.chat.agent.stage:
    label: A travel negotiator's stage
    choices: {ppo: After PPO, persona: "Supervised, with the persona", plain: "Supervised, without the persona"}
  conditions.*.chat.agent.rollouts:
    label: A GRU negotiator plans with rollouts
    help: It imagines how each reply would end, and bargains harder.
  conditions.*.chat.agent.model_seconds:
    label: Seconds for a model
    help: For a trained negotiator or the language model. After that the rules stand in, and the dashboard counts it.
  conditions.*.chat.agent.wording:
    choices: {templates: Plain, social: Social strategies (SOGO), llm: Reworded by the language model}
  conditions.*.chat.agent.adaptive: {label: Adaptive collection}
  conditions.*.chat.agent.adaptive.enabled:
    label: Learn which move brings which intent, and steer toward the target
    help: For multi-issue games. It takes the place of soliciting and of asking for rephrases.
  conditions.*.chat.agent.adaptive.target:
    choices: {shares: These shares of the corpus, errors: Whatever the model gets wrong most}
  conditions.*.chat.agent.adaptive.offer: {label: Share of Offer}
  conditions.*.chat.agent.adaptive.accept: {label: Share of Accept}
  conditions.*.chat.agent.adaptive.reject: {label: Share of Reject}
  conditions.*.chat.agent.adaptive.query: {label: Share of Query}
  conditions.*.chat.agent.adaptive.max_detours:
    label: Most detours in a game
    help: "Moves that bring the deal no nearer: a vague offer, a restatement, or insisting."
  conditions.*.chat.social: {label: Social wording}
  conditions.*.chat.social.human_claims:
    label: Allow lines that claim to be human
    help: Such as an invented grandfather. That is deception, so say so in the debrief.
  conditions.*.chat.social.strategies:
    label: Your own strategies
    help: Paste a whole file, or leave this empty for ours. “negolab strategies --out mine.yaml” gives you ours to edit.
    rows: 2
  conditions.*.chat.wizard.understand:
    label: Reading the worker's text
    choices: {auto: Automatic, suggest: The wizard confirms or corrects, manual: The wizard alone}
  conditions.*.chat.wizard.choose:
    label: Choosing the agent's reply
    choices: {auto: Automatic, suggest: The wizard confirms or changes, manual: The wizard alone}
  conditions.*.chat.wizard.edit: {label: The wizard may edit the words}
  conditions.*.chat.wizard.override: {label: The wizard may change the move or type the reply}
  conditions.*.chat.wizard.deadline_seconds:
    label: Seconds for each step
    help: After that the automatic answer is used.
  conditions.*.chat.wizard.automate:
    label: Learn to read from the wizard, and skip them where that is safe
    help: A better understander is promoted as labels come in. Its labels stay marked as automatic.
  conditions.*.chat.wizard.precision:
    label: Precision of the skipped readings
    help: At 0.95, about 19 in 20 have exactly the right intents.
  conditions.*.chat.wizard.rank:
    label: Learn the wizard's choice of strategy
    choices: {"off": "No", order: And order the wordings, take_over: And take over where it is sure}
  conditions.*.chat.wizard.agreement:
    label: Agreement needed to take over
    help: The share of such replies in which the wizard would pick the same strategy.
  conditions.*.chat.wizard.audit:
    label: Share that is audited
    help: Of the steps that could skip the wizard, these go to them all the same.
  conditions.*.chat.limits: {label: Limits in a game}
  conditions.*.chat.limits.game_seconds: {label: Seconds for the game}
  conditions.*.chat.limits.idle_seconds: {label: Seconds to reply}
  conditions.*.chat.limits.away_seconds: {label: Seconds offline}
  conditions.*.chat.limits.turns: {label: Most messages}

  check:
    label: Comprehension check
    noun: check question
    help: Asked below the instructions. After two failed attempts a worker is asked to return the task.
  check.*.text: {label: Question}
  check.*.options: {help: One on each line.}
  check.*.answer: {label: Right answer, help: Exactly as it is written among the options.}

  questionnaires: {noun: questionnaire}
  questionnaires.*.name: {help: Its name in the data. Workers never see it.}
  questionnaires.*.when: {choices: {end: At the end of the study, each_game: After each game}}
  questionnaires.*.introduction: {rows: 2}
  questionnaires.*.items: {label: Questions, noun: question}
  questionnaires.*.items.*.name: {help: Its name in the data.}
  questionnaires.*.items.*.text: {label: Question or statement}
  questionnaires.*.items.*.type: {choices: {scale: Rating scale, choice: One of several, text: Free text}}
  questionnaires.*.items.*.low: {label: Lowest point}
  questionnaires.*.items.*.high: {label: Highest point}
  questionnaires.*.items.*.low_label: {label: Meaning of the lowest}
  questionnaires.*.items.*.high_label: {label: Meaning of the highest}
  questionnaires.*.items.*.dimension: {help: Items that measure one thing share a dimension.}
  questionnaires.*.items.*.reversed: {help: A high answer means less of the dimension.}
  questionnaires.*.items.*.options: {help: One on each line.}

  pay.currency: {help: Such as USD or GBP.}
  pay.base: {label: Base pay, help: "For completing, or for staying when a partner leaves."}
  pay.minutes: {label: Expected minutes}
  pay.waiting_per_minute: {label: Pay for each minute of waiting, help: Added to the bonus.}
  pay.bonus: {label: Bonus for each game}
  pay.bonus.per_point: {label: Pay for each point}
  pay.bonus.above: {label: Counting points above}
  pay.bonus.most: {label: At most, help: Empty means no cap.}

  learning.curve:
    label: Draw a learning curve
    help: Retrains an SVM as labels come in. It is always on in a condition that learns from its wizard.
  learning.every:
    label: New labels between rounds
    help: Or a tenth of all so far, when that is more.
  stop: {label: Close the study by itself}
  stop.budget:
    help: Nobody is admitted whose pay and bonus might pass it. A platform's fees come on top. Empty means no limit.
  stop.labels:
    label: Label quotas
    noun: label quota
    help: It closes when every one is reached. Those who have started may finish.
  stop.labels.*.name: {label: Intent, help: Such as Query.}
  stop.labels.*.count: {label: Workers' messages with it}

  entry: {label: Who may start}
  recruiter.platform:
    choices: {link: Plain link, prolific: Prolific, mturk: MTurk}

  entry.without_wizard:
    label: With no wizard on duty
    choices: {wait: Workers wait, admit: Games run on automatic steps}
  entry.repeat:
    label: Let people start again as a new worker
    help: For demonstrations and classes. Not allowed in a study that pays.
  entry.barred:
    label: Bar those who took part in
    help: Recognised by their platform ID, or on a plain link by their browser.
  limits: {label: Time limits outside a game}
  limits.page_seconds: {label: Seconds on a page, help: "Instructions, a questionnaire or a break."}
  limits.waiting_seconds: {label: Seconds in the waiting room}
  limits.away_seconds: {label: Seconds away from the waiting room}
  codes:
    label: Choose your own codes
    help: Each one left empty is made for you. The Launch tab lists them.
