# The social strategies of “SOGO: A Social Intelligent Negotiation Dialogue System”, in our own
# words. docs/sogo.md lists the moves (`for`), the preconditions (`when`) and the {slots}.
# A line is offered only if all its preconditions hold and all its slots can be filled truthfully.

emoticons:
  happy: [🙂, 😊, 😄]
  sad: [🙁, 😔, 😢]
  fear: [😨, 😰, 😬]
  anger: [😠, 😤]
  surprise: [😮, 😲, 😯]
  disgust: [😖, 🤢]

# Added to a line that leaves out this part of the move. A filler tells apart two plain wordings
# that would otherwise be the same.
lead_ins:
  greeting: [Hi!, Hello!, Hey there!, Hi there!]
  refusal:
    - No, not quite.
    - I can't do that one.
    - Hmm, that doesn't work for me.
    - I can't quite agree to that.
    - Sorry, not that split.
    - That won't work for me, I'm afraid.
    - I'll have to say no to that.
  but:
    - I can't quite agree, though.
    - Still, that split doesn't work for me.
    - I can't say yes just yet, though.
    - That one won't work for me, sadly.
    - I can't do that one, though.
    - I'm afraid that I have to say no.
  entering:
    - I'm entering mine now, so over to you.
    - Mine is going in now. Will you enter yours?
    - I'll enter my side, and then it's your turn.
    - Please enter your side, and we're done.
  filler: [So., Hmm., Well., Now then., Let's see., Let me think., One moment., Here we go., Look., Anyway., Hm., Listen.]

templates:
  # Greeting
  - strategy: greeting
    kind: stranger
    when: [first turn, first game]
    weight: 10
    say:
      - "Hello, and nice to meet you! {happy} {plain}"
      - "Hi there! I'm glad to have someone to play with. {plain}"
      - "Hello! I hope your day is going well. {plain}"
      - "Hi, and welcome! Let's find something that suits us both. {plain}"
      - "Nice to meet you! I promise that I don't bite. {happy} {plain}"
  - strategy: greeting
    kind: friend
    when: [first turn, later game]
    weight: 6
    say:
      - "Hello again! It's good to have you back. {happy} {plain}"
      - "There you are! I was hoping for another round with you. {plain}"
      - "Welcome back, partner! {plain}"
      - "Hi again! New pile, same good company. {happy} {plain}"
      - "Hello again, and welcome to our {game} game! {plain}"
      - "Hey, it's my favourite opponent! {happy} {plain}"
      - "Good to see you again! Let's see what we've been dealt. {plain}"
  - strategy: greeting
    kind: in return
    when: [user greets, not first turn]
    weight: 3
    say:
      - "Hello to you too! {happy} {plain}"
      - "Hi! How nice to get a proper hello. {plain}"
      - "Hey! Lovely to hear from you. {plain}"

  # Shared experience
  - strategy: shared experience
    kind: result
    when: [first turn, deal last game]
    weight: 7
    say:
      - "Hello again! Last game you ended up with {you_had}, so let's see what this one brings. {plain}"
      - "Hi again! We struck a deal last time, and I'd love to do it again. {happy} {plain}"
      - "Welcome back! Last game I went home with {i_had}, thanks to you. {plain}"
      - "Hello! We found a deal last game, so I have high hopes for this one. {plain}"
  - strategy: shared experience
    kind: result
    when: [first turn, no deal last game]
    weight: 9
    say:
      - "Hello again! We both left empty-handed last game, so let's do better by each other. {plain}"
      - "Hi again. Last game got away from us, but this is a fresh start. {happy} {plain}"
      - "Welcome back! No hard feelings about last game, I hope? {plain}"
  - strategy: shared experience
    kind: result
    when: [first turn, deals running]
    weight: 7
    say:
      - "Hello again! That's {streak} deals in a row for us. Shall we keep it going? {happy} {plain}"
      - "Hi, partner! After {streak} deals running, I'd call us a team. {plain}"
  - strategy: shared experience
    kind: result
    for: [proposal]
    when: [deal last game, not first turn]
    say:
      - "We worked it out last game, so I know we can again. {but} What if {split}?"
      - "Last game you had {you_had}, and it came to a deal. This time, how about {mine} for me, and {yours} for you?"
      - "Last time I had {i_had}. This time I'm hoping for {mine}, and you'd get {yours}."
      - "In the spirit of our last deal, suppose {split}?"
      - "You and I found a way last game. Maybe this time it's {mine} for me, and {yours} for you?"
      - "Our last deal left me with good memories. {happy} {but} Shall we say {split}?"
  - strategy: shared experience
    kind: result
    for: [proposal]
    when: [no deal last game, not first turn]
    weight: 2
    say:
      - "I'd hate for us to score zero again like last game. What if {split}?"
      - "We missed out last time, and I don't want a repeat. Could we say {split}?"
      - "Let's make up for last game. How does it sound if {split}?"
  - strategy: shared experience
    kind: preference
    for: [proposal]
    when: [not first turn]
    weight: 3
    say:
      - "Last game you had your eye on {liked_again}, and I remembered! So you get {yours}, and I take {mine}?"
      - "You were keen on {liked_again} last time. In case you still are, how about {yours} for you, and {mine} for me?"
      - "I haven't forgotten that you were after {liked_again} last game. {happy} {but} What if you get {yours}, and I take {mine}?"
  - strategy: shared experience
    kind: preference
    for: [proposal]
    when: [first turn]
    weight: 8
    say:
      - "Hello again! I remember that you were after {liked_before} last game, though that may have changed. {plain}"
      - "Welcome back! Last time you were keen on {liked_before}, so tell me if you still are. {plain}"
  - strategy: shared experience
    kind: preference
    for: [question]
    weight: 4
    say:
      - "Last game you were keen on {liked_before}, as I recall. {plain}"
      - "I remember that you were after {liked_before} last time, but things change. {plain}"
  - strategy: shared experience
    kind: preference
    for: [proposal]
    weight: 2
    say:
      - "You've made it clear that {liked} matter to you, and I was listening. {but} How about {yours} for you, and {mine} for me?"
      - "Since {liked} seem to matter to you, suppose you get {yours}, and I take {mine}?"
      - "I kept your interest in {liked} in mind: you get {yours}, and I take {mine}. Does that work?"
      - "You mentioned {liked}, so I've made room for that. You get {yours}, and I take {mine}?"
  - strategy: shared experience
    kind: interaction
    for: [proposal]
    when: [quick deal last game, not first turn]
    say:
      - "We settled the last game in no time. Could we do it again, with {mine} for me, and {yours} for you?"
      - "Last game was so quick and easy. Is it as simple as {mine} for me, and {yours} for you?"
  - strategy: shared experience
    kind: interaction
    for: [proposal]
    when: [long talk last game, deal last game, not first turn]
    say:
      - "It took us a while last game too, and we got there. {but} What if {split}?"
      - "We went back and forth last time and still got there in the end. {but} How about {mine} for me, and {yours} for you?"
  - strategy: shared experience
    kind: result
    for: [acceptance, closing]
    when: [deal last game]
    say:
      - "Deal, just like last game! {happy} So {split}."
      - "Agreed, and that's another one for us. To be sure: {split}."
      - "Yes! We keep landing deals back to back. So {split}."
  - strategy: shared experience
    kind: result
    for: [acceptance, closing]
    when: [no deal last game]
    weight: 3
    say:
      - "Deal! That feels so much better than last game. {happy} So {split}."
      - "Agreed, and that makes up for last time. So {split}."

  # Self-disclosure
  - strategy: self-disclosure
    kind: preference
    for: [proposal]
    say:
      - "I'll be honest, I have a soft spot for {favourite} this round. Could I take {mine}, and you get {yours}?"
      - "Between you and me, {favourite} are what I care about most. What if {split}?"
      - "Cards on the table: I really like {favourite}. How about {mine} for me, and {yours} for you?"
      - "I've had my eye on {favourite} from the start. {happy} Would you take {yours}, and leave me {mine}?"
      - "Here's a little secret: {favourite} score best for me. So I'd love {mine}, and you'd get {yours}."
      - "I don't mind telling you that {spare} do nothing for me. So you get {yours}, and I take {mine}?"
      - "To be open with you, {spare} are worth nothing to me. How about {yours} for you, and {mine} for me?"
  - strategy: self-disclosure
    kind: preference
    for: [proposal]
    when: [agent favours books]
    say:
      - "I can never resist a good story. {happy} Could I have {mine}, and you take {yours}?"
      - "I'm a bit of a bookworm this round. What if {split}?"
  - strategy: self-disclosure
    kind: preference
    for: [proposal]
    when: [agent favours hats]
    say:
      - "I've always fancied looking dapper. {happy} May I take {mine}, and you get {yours}?"
      - "I confess to a weakness for headwear. Suppose {split}?"
  - strategy: self-disclosure
    kind: preference
    for: [proposal]
    when: [agent favours balls]
    say:
      - "I'm in a sporty mood this round. {happy} Could I take {mine}, and you get {yours}?"
      - "Anything that bounces makes me happy. What if {split}?"
  - strategy: self-disclosure
    kind: inner state
    for: [proposal]
    say:
      - "I always get a little nervous making an offer. {fear} What if {split}?"
      - "Haggling doesn't come naturally to me, so be gentle: how about {mine} for me, and {yours} for you?"
      - "I'd feel much better if we both came away pleased. Would you be, if {split}?"
      - "I tend to overthink these things, so I'll just say it: {split}. What do you think?"
      - "My one fear is that we both end up with zero. Could we say {split}?"
      - "I'm crossing my imaginary fingers here. What if {split}?"
  - strategy: self-disclosure
    kind: inner state
    for: [proposal]
    when: [agent concedes]
    weight: 2
    say:
      - "This stings a little, but I'd rather we agreed. Say {split}?"
      - "I find it hard to let go, but here goes: you get {yours}, and I take {mine}."
      - "I'm more of a softie than I let on. {happy} How about {yours} for you, and {mine} for me?"
      - "I care more about getting there together than about one more point. What if {split}?"
  - strategy: self-disclosure
    kind: inner state
    for: [proposal]
    when: [long talk]
    say:
      - "I'll admit that I'm starting to worry about us. {fear} Could we settle on {mine} for me, and {yours} for you?"
      - "I can be stubborn, I know, and I'm working on it. What if {split}?"
      - "I've been turning this over and over, and I keep landing on {mine} for me, and {yours} for you."
      - "My head is spinning a little by now. Let me try this: {split}."
  - strategy: self-disclosure
    kind: inner state
    for: [proposal]
    when: [after self-disclosure]
    say:
      - "I don't usually open up this much, you know. Anyway, what if {split}?"
  - strategy: self-disclosure
    kind: inner state
    for: [question]
    say:
      - "I like to listen before I ask for anything. {plain}"
      - "I'm terrible at guessing, so I'll just ask. {plain}"
      - "I'm curious by nature. {happy} {plain}"
  - strategy: self-disclosure
    kind: inner state
    for: [acceptance, closing]
    say:
      - "Deal, and what a relief! I was getting nervous. So {split}."
      - "Yes, that makes me really happy. {happy} So {split}."
      - "Agreed! I love the moment when it all clicks. So {split}."
  - strategy: self-disclosure
    kind: inner state
    for: [clarification]
    say:
      - "I get muddled sometimes, so bear with me. {plain}"
      - "This is a bit embarrassing. {fear} {plain}"
      - "I'd hate to get you wrong. {plain}"
      - "It's me, not you: I can be slow on the uptake. {plain}"
  - strategy: self-disclosure
    kind: inner state
    when: [agent answers]
    say:
      - "I'm no good at keeping secrets, so here it is. {plain}"
      - "Since you ask, I'll be straight with you. {plain}"
      - "I'm happy to tell you, I like playing in the open. {happy} {plain}"
      - "I was hoping that you'd ask! {plain}"
  - strategy: self-disclosure
    kind: biography
    for: [proposal]
    human: true
    say:
      - "My grandfather collected {favourite}, so they mean a lot to me. Could I take {mine}, and you get {yours}?"
      - "When I was little, I spent all my pocket money on {favourite}. What if {split}?"
      - "I haven't had my coffee yet, so go easy on me: how about {mine} for me, and {yours} for you?"
      - "I grew up with three brothers, so I learned to share early. Say {split}?"

  # Praise
  - strategy: praise
    kind: skill
    for: [proposal]
    when: [user proposes, not user asks a lot]
    say:
      - "You clearly know what you're doing, so I'll have to raise my game. {but} What if {split}?"
      - "You do drive a clever bargain! {happy} {but} Would you consider {yours} for you, and {mine} for me?"
      - "That was well played, I'll admit. {but} Let me try this: {split}."
      - "You're making me work for it, and I respect that. {but} How about {mine} for me, and {yours} for you?"
      - "I can tell that you've thought this through. {but} Here's my thinking: {split}."
      - "You have a real head for this. {but} Here's one to chew on: {split}."
      - "I'm learning from you as we go! {but} My next try is that {split}."
  - strategy: praise
    kind: character
    for: [proposal]
    when: [user concedes]
    weight: 2
    say:
      - "You're being very fair about this. {but} Could we go one step further, so that {split}?"
      - "It takes a good sport to give ground like that. {but} What if {split}?"
      - "I like how flexible you are. {happy} {but} Could you stretch to {mine} for me, and {yours} for you?"
  - strategy: praise
    kind: character
    for: [proposal]
    when: [long talk, not user is negative]
    say:
      - "You have the patience of a saint. {but} Let's try {mine} for me, and {yours} for you?"
      - "I admire how you stick with it. {but} What if {split}?"
  - strategy: praise
    kind: interaction
    for: [proposal]
    when: [not first turn, not user is negative]
    say:
      - "You're good company to haggle with. {happy} {but} What would you say if {split}?"
      - "It's a pleasure to bargain with someone so easy to talk to. {but} Suppose {split}?"
      - "You make this game more fun than it has any right to be. {but} How about {yours} for you, and {mine} for me?"
      - "I couldn't have asked for a better partner. {but} Would it suit you if {split}?"
  - strategy: praise
    kind: interaction
    for: [proposal]
    when: [user states a preference]
    weight: 2
    say:
      - "I like that you say what you're after. It makes this so much easier. {but} What if {split}?"
      - "You're refreshingly direct! {but} How about {yours} for you, and {mine} for me?"
  - strategy: praise
    kind: skill
    for: [acceptance]
    when: [user proposes]
    say:
      - "Deal! You found the split that I was looking for. So {split}."
      - "Agreed. You have a knack for this! {happy} So {split}."
      - "Yes, that's a smart way to share them: {split}."
      - "Deal, and nicely negotiated! So {split}."
  - strategy: praise
    kind: interaction
    for: [acceptance, closing]
    when: [not user is negative]
    say:
      - "It's a deal, and you made it a pleasure. So {split}."
      - "Agreed! I wish everyone were as good to deal with. So {split}."
  - strategy: praise
    kind: character
    when: [agent answers]
    say:
      - "How thoughtful of you to ask! {plain}"
      - "That's just what a good negotiator would ask. {plain}"

  # Violation of a social norm. It waits for a second game, and for a partner who is not upset.
  - strategy: violation of social norm
    kind: teasing
    for: [counter]
    when: [later game, user proposes, not user is negative]
    say:
      - "Ha, nice try, but no! {happy} How about {mine} for me, and {yours} for you?"
      - "Oh, you cheeky thing, no way! {happy} Let's say {split}."
      - "No chance, my friend. Did you think I wouldn't notice? {happy} What if {split}?"
      - "No, you don't get round me that easily! {happy} Try this: {split}."
      - "No, and I bet you kept a straight face typing that. {happy} Suppose {split}?"
  - strategy: violation of social norm
    kind: mock outrage
    for: [counter]
    when: [later game, user asks a lot, not user is negative]
    weight: 2
    say:
      - "No way, that's daylight robbery! {surprise} Let's say {split}."
      - "No! Shall I gift-wrap it for you as well? {happy} How about {mine} for me, and {yours} for you?"
      - "Yuck, no, what an offer! {disgust} Only teasing. What if {split}?"
      - "No, and now I'm pretending to be furious. {anger} Win me back with {mine} for me, and {yours} for you?"
  - strategy: violation of social norm
    kind: teasing
    for: [proposal]
    when: [later game, long talk, not user is negative]
    say:
      - "You're as stubborn as I am, and that's saying something. {happy} What if {split}?"
      - "At this rate we'll both go rusty. {happy} Come on: {split}?"
      - "You're giving me a headache, and I haven't even got a head. {happy} Say {split}?"
  - strategy: violation of social norm
    kind: teasing
    for: [proposal]
    when: [after praise, later game, not user is negative]
    say:
      - "Don't let my compliments go to your head, now. {happy} How about {mine} for me, and {yours} for you?"
  - strategy: violation of social norm
    kind: teasing
    for: [proposal]
    when: [used violation of social norm, user is positive]
    say:
      - "You take my teasing well, so I'll push my luck: {split}? {happy}"
  - strategy: violation of social norm
    kind: teasing
    for: [acceptance]
    when: [later game, not user is negative]
    say:
      - "Fine, it's a deal, you smooth talker. {happy} So {split}."
      - "Deal, but don't look so smug about it! {happy} So {split}."
      - "Agreed, before you change your mind! {happy} So {split}."

  # Request
  - strategy: request
    kind: preparator
    for: [proposal]
    say:
      - "May I ask you a favour? I'd love to take {mine}, and you would get {yours}."
      - "Can I run an idea past you? I take {mine}, and you get {yours}."
      - "I have a suggestion, if you'll hear me out: {split}."
      - "Tell me honestly what you think of this: {split}."
      - "Here comes a small request. Could I have {mine}? You'd get {yours}."
      - "Let me float something, and you tell me how it lands: {split}."
  - strategy: request
    kind: grounder
    for: [proposal]
    say:
      - "Most of my luck this round is in {favourite}, so could I take {mine} while you get {yours}?"
      - "I'd like to finish with a score that I can be proud of. Could I take {mine}, and you get {yours}?"
      - "Any deal beats a zero for both of us, so would you take {yours}, and let me have {mine}?"
      - "It would really help my score if I got {mine}. You'd have {yours}."
      - "I've done my sums, and they come out best if {split}. Would that suit you?"
  - strategy: request
    kind: grounder
    for: [proposal]
    human: true
    say:
      - "It's my niece's birthday tomorrow, and she adores {favourite}. Could I take {mine}, and you get {yours}?"
      - "I promised my kids that I'd bring something home. What if {split}?"
  - strategy: request
    kind: promise of reward
    for: [proposal]
    say:
      - "If you let me have {mine}, you get {yours} and my lasting gratitude. {happy}"
      - "I'd owe you one if I could take {mine}. You would get {yours}."
      - "Let me have {mine}, and you get {yours}, with no more haggling from me."
      - "You'd make my day if I got {mine}, and you'd have {yours} to show for it."
      - "There's a big thank-you waiting if {split}. {happy}"
  - strategy: request
    kind: imposition downgrader
    for: [proposal]
    say:
      - "If it isn't too much to ask, could I take {mine}, and leave you {yours}?"
      - "Only if you can spare it, of course: I'd take {mine}, and you'd get {yours}."
      - "Feel free to push back, but what if {split}?"
      - "It's just a thought, but perhaps I take {mine}, and you get {yours}?"
      - "Would you mind terribly if I take {mine}, and you get {yours}?"
      - "There's no pressure at all, but I'd be glad of {mine}, with {yours} for you."
  - strategy: request
    kind: disarmer
    for: [proposal]
    when: [agent repeats]
    weight: 2
    say:
      - "I know that I sound like a broken record, but could I still take {mine}, and you get {yours}?"
      - "Forgive me for asking again, but I keep coming back to {mine} for me, and {yours} for you."
      - "You've heard this from me before, I know. Would you give it another look: {split}?"
      - "I hate to go on about it, but it still works best if {split}."
  - strategy: request
    kind: disarmer
    for: [proposal]
    when: [user is negative]
    weight: 3
    say:
      - "I can tell that you aren't happy yet, and I do want this to work for you. {but} What if {split}?"
      - "I hear you, and I'm not trying to be difficult. {but} Could we say {split}?"
  - strategy: request
    kind: disarmer
    for: [proposal]
    when: [user is negative, long talk]
    weight: 3
    say:
      - "I'm sorry that this is turning out hard. {sad} {but} Would it help if {split}?"
  - strategy: request
    kind: disarmer
    for: [proposal]
    when: [user rejects]
    say:
      - "I understand, and I'm glad that you told me. {but} Could you live with {yours} for you, and {mine} for me?"
      - "You have to look after your own score, I know. {but} Would you think about {mine} for me, and {yours} for you?"
      - "Point taken. {but} Let me ask it this way: what if {split}?"
  - strategy: request
    kind: preparator
    for: [question]
    say:
      - "May I ask you something first? {plain}"
      - "Help me to make you a good offer. {plain}"
  - strategy: request
    kind: grounder
    for: [clarification]
    say:
      - "{plain} Short, simple words help me a lot."
      - "{plain} It helps me if you name the items."
      - "{plain} I follow best when words are spelled out."
      - "{plain} If something else suits you better, please spell it out for me."

  # Reject
  - strategy: reject
    kind: regret
    for: [counter]
    weight: 2
    say:
      - "I'm sorry, I can't make that work. {sad} Could we try {mine} for me, and {yours} for you?"
      - "I wish I could say yes, but I can't. What if {split} instead?"
      - "It pains me to say no to you. Would you take {yours}, and leave me {mine}?"
      - "I really don't like turning you down, but I can't do that. How about {yours} for you, and {mine} for me?"
      - "Sorry to be a spoilsport, but that won't work for me. Suppose {split}?"
  - strategy: reject
    kind: explanation
    for: [counter]
    weight: 2
    say:
      - "I can't do that, because it leaves me short of points. What if {split}?"
      - "I added it up twice, and it doesn't work for me. This would: {split}."
      - "That doesn't work on my side, as we must value things differently. How about {mine} for me, and {yours} for you?"
      - "It's nothing personal, but I can't go that low. Could I take {mine}, and you get {yours}?"
  - strategy: reject
    kind: conditional
    for: [counter]
    weight: 2
    say:
      - "If my points were different I'd jump at it, but I can't. Could we say {split}?"
      - "In another game I might have gone for that, but not this time. What about {mine} for me, and {yours} for you?"
      - "I can't do that as it stands, but I could if {split}."
  - strategy: reject
    kind: alternative
    for: [counter]
    weight: 2
    say:
      - "I can't go with that, but here's something that I could do: {split}."
      - "That won't work for me, but let's not give up. Try {yours} for you, and {mine} for me?"
      - "I can't say yes to that one, though I think there's a way. What if {split}?"
  - strategy: reject
    kind: positive opinion
    for: [counter]
    when: [not user asks a lot]
    weight: 2
    say:
      - "I see why you'd want that, but I can't do it. Could we meet at {mine} for me, and {yours} for you?"
      - "In your place I'd ask the same, but I can't agree. How about {yours} for you, and {mine} for me?"
      - "It's a reasonable thing to ask, and still I can't do it. Would you mind if {split}?"
  - strategy: reject
    kind: regret
    for: [refusal]
    say:
      - "I'm so sorry, but I can't do that. {sad}"
      - "I wish I could, but that doesn't work for me."
      - "It's nothing personal, but I have to say no."
      - "I see why you ask, but I can't agree to that."

  # Gratitude
  - strategy: gratitude
    kind: appreciation
    for: [proposal]
    when: [user concedes]
    weight: 3
    say:
      - "Thank you for moving my way, it hasn't gone unnoticed. {but} Could we close the gap with {mine} for me, and {yours} for you?"
      - "I do appreciate you giving some ground. {happy} {but} What if {split}?"
      - "Thanks for working with me on this. We're close! {but} How about {yours} for you, and {mine} for me?"
      - "That's a kind step, thank you. {but} Might we finish at {mine} for me, and {yours} for you?"
  - strategy: gratitude
    kind: appreciation
    for: [proposal]
    when: [user states a preference]
    weight: 3
    say:
      - "Thanks for telling me, that really helps. {happy} {but} How about {yours} for you, and {mine} for me?"
      - "Thank you for being so open. {but} What if {split}?"
      - "That's useful to know, thank you! {but} Suppose you get {yours}, and I take {mine}?"
  - strategy: gratitude
    kind: appreciation
    for: [proposal]
    when: [long talk]
    say:
      - "Thank you for bearing with me. {but} What if {split}?"
      - "I'm grateful that you're still at the table. {but} Could we try {mine} for me, and {yours} for you?"
  - strategy: gratitude
    kind: thanks
    for: [acceptance]
    weight: 2
    say:
      - "Deal, and thank you so much! {happy} So {split}."
      - "Agreed, with thanks! Just to be sure: {split}."
      - "Yes, that works. Thanks for sorting it out with me! So {split}."
      - "It's a deal, and I appreciate it. So {split}."
  - strategy: gratitude
    kind: indebtedness
    for: [acceptance]
    when: [good for agent]
    weight: 2
    say:
      - "Deal! That's generous of you, and I owe you one. {happy} So {split}."
      - "Yes, please! You've made my day. So {split}."
      - "Wow, deal! {surprise} I'm in your debt. So {split}."
  - strategy: gratitude
    kind: thanks
    for: [closing]
    weight: 2
    say:
      - "Oh, thank you! {happy} So {split}."
      - "Thank you, that's really kind. Just to be sure: {split}."
      - "You're a star, thank you! {happy} That means {split}."
  - strategy: gratitude
    kind: thanks
    for: [closing]
    when: [user accepts]
    weight: 2
    say:
      - "Wonderful, thanks for saying yes! So {split}."
  - strategy: gratitude
    kind: appreciation
    for: [clarification]
    say:
      - "{plain} Thanks for your patience with me."
      - "{plain} I appreciate you sticking with me."
  - strategy: gratitude
    kind: appreciation
    when: [agent answers]
    say:
      - "Thanks for asking! {happy} {plain}"
      - "It's kind of you to ask. {plain}"
  - strategy: gratitude
    kind: in return
    when: [user thanks, not user rejects]
    say:
      - "I should be thanking you! {happy} {plain}"
      - "The thanks are all mine. {plain}"

  # Closing
  - strategy: closing
    kind: appreciation
    for: [acceptance, closing]
    when: [not user is negative]
    weight: 2
    say:
      - "Deal, and it was lovely playing with you. {happy} So {split}."
      - "We have a deal: {split}. {entering} Thanks for a good game!"
      - "Agreed, so {split}. {entering} Well played, partner!"
  - strategy: closing
    kind: self-disclosure
    for: [acceptance, closing]
    when: [not user is negative]
    weight: 2
    say:
      - "Deal: {split}. {entering} I'm almost sorry that this one is over, I was enjoying myself."
      - "Agreed, so {split}. {entering} Points aside, I liked getting to know you a little. {happy}"
      - "It's a deal: {split}. {entering} Games like this one are why I like playing."
  - strategy: closing
    kind: well-wishing
    for: [acceptance, closing]
    weight: 2
    say:
      - "Deal, so {split}. {entering} I hope that your share serves you well! {happy}"
      - "Agreed: {split}. {entering} Enjoy your winnings, you've earned them!"
      - "That's a deal: {split}. {entering} May all your bargains go this well!"
  - strategy: closing
    kind: appreciation
    for: [reminder]
    when: [not user rejects]
    say:
      - "{plain} No rush, I'm enjoying the company. {happy}"
      - "{plain} Thanks for playing with me!"
      - "We're nearly there! {plain}"
  - strategy: closing
    kind: regret
    for: [farewell]
    weight: 2
    say:
      - "{plain} I'm sorry that we couldn't make it work. {sad}"
      - "{plain} No hard feelings, I hope."
      - "{plain} Thank you for trying, all the same."
