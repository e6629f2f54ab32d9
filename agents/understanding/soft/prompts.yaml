# What the embedding model reads. Adapted from Tables 5 and 6 of the ZeSTEM paper, in our own words.

# The text that stands for a label. It may use {name}, {Name}, {genre} and {definition}.
labels:
  word: "{Name}"
  simple: "This turn's {genre} is {name}."
  detailed: "This turn's {genre} is {name}. {definition}"

# What the model is told with each turn. It may use {genre}, {names} and {definitions}.
instructions:
  genre: "Decide which {genre} this turn of a conversation has."
  word: "Decide which {genre} the latest turn of this conversation has. The choices are: {names}."
  detailed: "Decide which {genre} the latest turn of this conversation has. The choices are:\n{definitions}"

# One line of {definitions}.
definition: "- {Name}: {definition}"
# A turn with the one before it.
pair: "Earlier turn: {previous}\nLatest turn: {text}"
# An instruction with its turn or pair. This is the form that Qwen3-Embedding was trained on.
instructed: "Instruct: {instruction}\nQuery:{text}"

# By default {genre} is a scheme's title, and the rest comes from its labels. Here a scheme, named by
# its key, can have others. A label may also have a whole text of its own: word, simple or detailed.
schemes:
  acts:
    genre: intent
  tag:
    genre: dialogue act
    labels:
      greet:
        definition: "It says hello, as with: hi, hello, yo, hey, hiya, howdy, how are you, good day, good afternoon, good morning."
      inquire:
        definition: "It asks something, as with a question mark or: what, where, when, which, how's, how about, how does, do you, did you, will you, would you, could you, are you, do we, did we, could we, do I, let me know."
      inform:
        definition: "It answers the question just asked, and does nothing else."
      propose:
        definition: "It puts forward new terms, as with a number or: come down, highest, lowest, go higher, go lower, I would like."
      agree:
        definition: "It goes along, as with: ok, okay, no problem, yes, great, perfect, thanks, gracias, thx, thank you, pleasure, fine, deal, cool, that works, that will work, it will work, sounds good, very good, looks good, I can do."
      disagree:
        definition: "It resists or turns down an offer, as with: isn't, worse, bad, sorry, no, not, nothing, don't, can't, cannot, afraid, a lot lower, a lot higher, too much, too high, too low."
      unk:
        name: unknown
        definition: "It does none of the other things."
