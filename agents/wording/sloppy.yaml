# How a simulated worker types. {what} is one or more terms, or one or more issues.

greet_all: ["hi.", "hello.", "hey there,", "hi there!", "good morning."]
quit_all: ["forget it, bye", "i give up, goodbye", "this is going nowhere, i quit", "im done here, bye", "lets end this, goodbye"]
nothing: ["hmm", "let me think", "one sec", "interesting", "lol"]

offer_terms:
  - how about {what}?
  - i can offer {what}
  - "{what}"
  - i was thinking {what}
  - lets do {what}
  - my offer is {what}
  - i can give you {what}
  - what about {what}?
  - make it {what}
accept_all: ["ok", "yes", "sure", "deal", "sounds good", "thats fine", "i agree", "ok that works", "agreed"]
accept_issue: ["ok on the {what}", "i accept the {what}", "agreed on {what}", "{what} is fine", "yes to the {what}"]
accept_terms:
  - ok, {what} is fine
  - i accept {what}
  - yes, {what} works for me
  - agreed, {what}
  - i agree to {what}
  - sure, {what} it is
reject_all: ["no", "no way", "sorry, no", "i cant do that", "that wont work", "nope", "not acceptable"]
reject_issue: ["no on the {what}", "i cant accept that {what}", "i reject the {what}", "that {what} wont work", "i dont agree on {what}"]
reject_terms:
  - i cant do {what}
  - sorry, {what} wont work
  - "{what} is not acceptable"
  - i cant accept {what}
  - i dont agree to {what}
query_all: ["what do you want?", "whats your offer?", "what do you propose?", "what are you looking for?", "what do you suggest?"]
query_issue:
  - what do you want for {what}?
  - what {what} are you looking for?
  - what did you have in mind for {what}?
  - what do you expect for {what}?
  - what {what} would you like?
query_terms: ["would you consider {what}?", "is {what} an option for you?", "any chance of {what}?", "could you live with {what}?", "what do you think of {what}?"]

# Everyday names for the job game's issues and terms. Other domains use their own names.
Salary: [salary, pay]
Job Description: [position, job]
Leased Car: [car, company car]
Pension Fund: [pension, pension fund]
Promotion Possibilities: [promotion, promotion track]
Working Hours: [hours, working hours]
Job Description = QA: [QA, a qa job, the qa position]
Job Description = Programmer: [programmer, a programmer job, the programmer position]
Job Description = Team Manager: [team manager, a team manager job, the team manager position]
Job Description = Project Manager: [project manager, a project manager job, the project manager position]
Leased Car = With leased car: [a car, a company car, a leased car]
Leased Car = Without leased car: [no car, no company car, no leased car]
Pension Fund = 0%: [0% pension, no pension]
Pension Fund = 10%: [10% pension, a pension of 10%, 10 percent pension]
Pension Fund = 20%: [20% pension, a pension of 20%, 20 percent pension]
Promotion Possibilities = Slow promotion track: [slow promotion, the slow track]
Promotion Possibilities = Fast promotion track: [fast promotion, the fast track]
Working Hours = 8 hours: [8 hours, 8 hrs a day, an 8 hour day]
Working Hours = 9 hours: [9 hours, 9 hrs a day, a 9 hour day]
Working Hours = 10 hours: [10 hours, 10 hrs a day, a 10 hour day]
