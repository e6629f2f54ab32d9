# How a simulated worker types in the division game. The keys are those of division.yaml.
greet: [hi, "hello,", hey there]
accept: [deal, ok, sounds good, ok deal, that works, "sure"]
reject: ["no,", "cant do that.", "nope.", "that wont work,", "no deal."]
elicit: [what do you want, "what do u need?", "which ones do you like?"]
propose:
  - i take {mine} you get {yours}
  - give me {mine} and you can have the rest
  - "{mine} for me, rest for you"
  - u can have {yours} if i get {mine}
  - ill give you {yours} for {mine}
  - how about i get {mine} and you get everything else?
request: ["i need {mine}", "id like {mine}", "can i have {mine}?", "gimme {mine}"]
offer: ["you can have {yours}", "take {yours}"]
go_on: [hmm]
