# The cues of the rule labeller, as listed in Table 5 of the ZeSTEM paper, with "i'd like" from its
# section 4.1.1 and "no deal" from its section 5.1. Case and apostrophes do not matter. Cues match
# whole words, and the longest wins. "#" stands for any number. `inform` and `unk` have no cues.

greet: [hi, hello, yo, hey, hiya, howdy, how are you, good day, good afternoon, good morning]
inquire: [
  what, where, when, which, how's, how about, how does, do you, did you, will you, would you,
  could you, are you, do we, did we, could we, do i, let me know, "?",
]
propose: ["#", come down, highest, lowest, go higher, go lower, i would like, i'd like]
agree: [
  ok, okay, no problem, "yes", great, perfect, thanks, gracias, thx, thank you, pleasure, fine,
  deal, cool, that works, that will work, it will work, sounds good, very good, looks good,
  i can do,
]
disagree: [
  isn't, worse, bad, sorry, "no", not, nothing, don't, can't, cannot, afraid, a lot lower,
  a lot higher, too much, too high, too low, no deal,
]
