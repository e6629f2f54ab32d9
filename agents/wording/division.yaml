# Plain wording for the division game. {mine} and {yours} are lists of items, such as "the ball and
# one book". Each sentence must be read by the rules as exactly what it is filed under.
greet: ["Hello!", "Hi there.", "Hi, nice to meet you.", "Hello there!", "Hey!"]
thanks: ["Thank you!", "Thanks.", "Thanks a lot.", "I appreciate it.", "Many thanks."]
accept: ["Deal.", "That works for me.", "Agreed.", "Okay, deal.", "Sounds good.", "Yes, that's fine."]
reject:
  - That doesn't work for me.
  - Sorry, I can't do that.
  - No, that's too little for me.
  - I'm afraid I can't agree to that.
  - That's not enough for me.
  - I'll have to decline.
reject_items: ["I can't agree about {items}.", "I can't accept that for {items}."]
accept_items: ["That's fine.", "Okay.", "Agreed."]
closing: ["Goodbye.", "Take care.", "Have a good day.", "Bye for now.", "Good luck!"]
elicit:
  - What would you like?
  - Which items matter most to you?
  - What do you need most?
  - Which items are you after?
  - What split do you have in mind?
elicit_items:
  - How much do you care about {items}?
  - Do you need {items}?
  - Are you interested in {items}?
  - How much do you value {items}?
propose:
  - I'd like {mine}, and you can have {yours}.
  - How about I take {mine} and you take {yours}?
  - You can have {yours} if I get {mine}.
  - What if you get {yours} and I get {mine}?
  - Could I have {mine}? You would get {yours}.
  - I can give you {yours} if I keep {mine}.
  - I suggest {mine} for me, and {yours} for you.
  - Suppose I take {mine}. Then you get {yours}.
settle:
  - I take {mine}, and you take {yours}.
  - So I get {mine}, and you get {yours}.
  - You get {yours}, and I get {mine}.
  - That makes {mine} for me, and {yours} for you.
  - You take {yours}, and I keep {mine}.
request: ["I'd like {mine}.", "Can I have {mine}?", "Could I take {mine}?", "Please give me {mine}."]
settle_request: ["I take {mine}.", "I get {mine}.", "So I keep {mine}."]
offer: ["You can have {yours}.", "I can give you {yours}.", "You can take {yours}."]
settle_offer: ["You take {yours}.", "You get {yours}.", "So you keep {yours}."]
likes:
  - I care about {items}.
  - I really value {items}.
  - I am interested in {items}.
dislikes:
  - I have no use for {items}.
  - I don't care about {items}.
  - I don't need {items}.
# Why a move is made.
unsure:
  - Sorry, I didn't follow.
  - Sorry, I missed your meaning.
  - I'm a little lost, sorry.
too_many: ["We only have {count} on the table.", "I only see {count} here."]
again: ["Here is my proposal.", "This is my suggestion.", "Here's my idea.", "Back to the split."]
not_agreed:
  - I see your entry, but we still have to settle on a split. Please answer in the chat first.
  - Your entry is in, but the split is still open. Please reply here first.
final: ["This is my last offer.", "Here is my final offer."]
leaving: ["We seem to be stuck, so I'm leaving.", "We're going in circles, so I'll stop here."]
rephrase: ["Could you put that another way?", "Could you say that in other words?"]
entering:
  - I'm entering my share now. Please enter yours.
  - My share is going in now. Please enter yours too.
  - I'll enter that now, so please enter your share.
waiting:
  - My share is in. Please enter yours to finish.
  - Once your share is entered, the game ends.
  - I've entered my share, so it's your turn to enter.
check_entry:
  - Does your entry match this? Change it if needed, or tell me to finish.
  - Please check your entry against this. Then enter it again, or tell me to finish.
go_on: ["Tell me more.", "Go on.", "I'm listening."]
