# What the rules know of how people talk about dividing books, hats and balls.

# Each word on the right is read as the words on the left. Apostrophes are already gone.
rewrites:
  ball: basketball bball bal baseball football baketball basketbal baskeball
  balls: basketballs bballs bals baseballs footballs baketballs basketbals baskeballs
  book: bok boook novel
  books: boks boooks novels
  hat: cap ht
  hats: caps hts
  i will: ill illl
  i would: id
  i am: im
  i have: ive
  you: u yu yo ya yuo eyou
  yours: urs
  you will: youll
  you would: youd
  you are: youre
  you have: youve
  let us: lets
  let me: lemme
  give me: gimme gimmie
  give: giv
  have: haz hav
  need: nee ned
  take: tak taker
  want to: wanna
  have to: gotta
  can not: cant cannot
  can: cna
  will not: wont
  do not: dont
  does not: doesnt
  did not: didnt
  is not: isnt aint
  are not: arent arnt
  would not: wouldnt
  could not: couldnt
  that is: thats
  that will: thatll
  that would: thatd
  what is: whats
  how is: hows
  it is: its
  at least: atleast
  the: teh th da thr
  and: "& + plus nd n annd adn"
  a: an
  ok: okay okey k kk oki okie alright alrighty
  "yes": yeah yea yep yup ys yah ye
  "no": nope nah naw negative
  no deal: nodeal
  deal: dea eal dealz deall dal
  thanks: tx thx thanx ty thnx
  what: wat wut wht
  hello: hi hey heyy howdy greetings hiya heya
  please: pls plz
  "0": zero
  "1": one single
  "2": two
  "3": three
  "4": four
  "5": five
  "6": six
  "7": seven
  "8": eight
  "9": nine
  "10": ten
  ".": "! ; … \\n"
  ",": "( ) — –"

# A word one slip away from one of these is read as it, unless it is a word of `known` or of a cue.
spelt: >-
  book books hat hats ball balls basketball basketballs everything rest else both three take have
  give keep want need would like deal okay other remaining split except nothing thanks worthless
  sounds agree
known: >-
  has had hate hates hot hit hits hut huts heat heats hart hath hatch haha hah ha halt hast at that
  what chat boo boom boot boots boon brook back booked bald bail bell bells bill bills bull bulls
  bale balk bawl bad bath boat booth bot bots bother blah rent rust test best reset rests resp
  real tale tame tape talk takes taken took tax hive hare haven gave given gives live kept keen
  keeps wait went wand wart wants wanted what nerd needs needed needy world wound life line lie
  likes liked lake dead deaf dear dial deals del otter others spit splits splat expect noting
  thank tanks tree threw there thee ease wont sound agreed agrees threes hams ham hay hai
  bank balm bella booze haste hand have hale liken

# Words that are still recognised when the space between two of them is left out.
glued: >-
  i a the and one two all you can me get give take have need want would like rest book books hat
  hats ball balls

# Shorthands for the cues below.
parts:
  get: get|gets|getting|take|takes|taking|have|having|keep|keeps|keeping|want|wants|need|needs|grab|receive|require|use|accept|claim
  give: give|gives|giving|offer|offering|cede|concede|trade|leave|leaves|leaving|hand|spare|forgo|forego|sacrifice|relinquish|part with|let go of|throw in|toss in|lose|surrender|gift
  any: "(\\S+ )"
  are: is|are|be|go|goes|going|can go|will go|can be|will be|would be

# One pattern a line, matched on whole words. In a clause, @ stands for the items that it names.
cues:
  # Who gets the items. Of the cues before the items, the one that ends last decides.
  speaker_before: |
    i|me|my|myself|mine
    you <any>{0,4}(<give>)( up)?(?! (you|it|me))
    ^(and |then |so |ok |just )*give up
    (<give>) <any>?me
  partner_before: |
    you|your|yours|yourself
    i <any>{0,5}(<give>)( up)?(?! (me|it))
    i <any>{0,3}(do|live|go) without(?= @)
    ^(?!.*you)<any>{0,3}(willing|happy) to (<give>)
    (<give>) you
    ^(and |then |so |ok |just |fine )*(take|keep|have|enjoy)
  speaker_after: |
    @( please| only| then)? ((<are>) )?(all |just )?(mine|(for|to) (me|myself))
    @ me(?= (,|and|\.)|$)
    @ (works?|is fine|is good|is ok) for me
  partner_after: |
    @( please| only| then)? ((<are>) )?(all |just )?(yours|your$|(for|to) (you|yourself))
    @ you can (have|take|keep)(?= [.,]|$)|@ you(?= [,.?]|$)
  claim: |
    <get>|<give>|like
  shared: |
    split|share|divide|splitting|sharing
    we <any>{0,2}(each|both) (<get>)
    each of us
    @ (each|apiece)
  exchange: |
    ^(and |, )?(in (exchange|return|trade) )?for @
  exception: |
    ^(but|except|minus|besides|other than|apart from)( for)? @
  negation: |
    not|never|no way|no use|no need|no interest|unable|neither
  # A negation that is none: "why not take the hats?"
  polite: |
    why (do )?not|not mind|if not|not (a )?(too )?bad|not (say no|refuse|argue|complain)
  insistence: |
    (without|unless i (<get>)|with out)( at least| getting| having)? @
  addition: |
    at least|also|too|as well|add|in addition|throw in|toss in|additional|extra
  only: |
    just|only|all i (need|want)
  need: |
    need|without|must|have to|require
  your_first: |
    (your|the) (first|original|initial) (offer|deal|proposal|idea|plan)
  my_first: |
    my (first|original|initial) (offer|deal|proposal|idea|plan)
  # Talk of another game proposes nothing in this one.
  other_time: |
    (last|next|previous|earlier|first|second|third|other|that|another|future|past) (time|game|round|match|negotiation)s?
    (games?|rounds?) ago|(game|round) \d+|earlier|yesterday|remember|used to
  this_time: |
    this (time|game|round)|now|today
  past: |
    (i|you|we) (also |only |even |already |both )?(took|gave|kept|had|got to|won|scored|lost|asked|wanted|went|ended|chose|picked|shared|walked|liked|said)
  # Items that are talked about, and not asked for.
  remark: |
    worth|worthless|value|values|valued|valuable|points?|useless|important|matters?|mean|means|care|hate|dislike|favou?rite|fan|interest|interested|collect|collection|wear|wearing|look|looks
    (?<!would )(?<!would really )(?<!would also )(?<!would just )(?<!would only )(love|adore|enjoy)
    (i|you) (really |do |also |both |must |seem to |just )*like
    there (is|are)|(we|i) (only )?(have|see) @ (on|here)
    @ (is|are|has|have|does|do|makes?|must|seems?|gives?)(?! (all |just )?(if|yours|mine|for|fine|ok|good|enough|what|a deal))
  likes: |
    (i|we) <any>{0,3}(like|love|need|want|prefer|value|adore|enjoy|collect|fancy|require|care (about|for)|interested in|fan of|into|after)
    @ <any>{0,5}(worth|valuable|value|important|matters?|favou?rites?|priority|points|mean|means)
    my (favou?rite|priority)|(important|valuable|value|matters?|worth) <any>{0,4}(is|are) @
  dislikes: |
    worthless|useless|hate|dislike|no (use|need|value|interest|good|points)|not <any>{0,3}(like|love|need|want|value|care|worth|interested|fan|important|valuable|matter|mean|anything|use)
    (worth|value|valued|is|are|mean|means|do|does|me|have|has) (at |me )?(nothing|0|little|very little|low)|low value|0 (value|points)|(do|live) without
    no (real|actual|much) (use|need|value|interest)|value of 0|(barely|hardly) worth
  # "I'd hate to lose the hats" is no dislike.
  keeping: |
    (not|hate) <any>*(without|give|giving|part|lose|losing)
  # Nor is "hats are worth less to me" a liking.
  faint: |
    (not|never|barely|hardly) <any>{0,3}(want|need|like|love|prefer|priority|favou?rite)
    (worth|value|matters?|means?) (@ )?(less|least)|(less|least) (important|valuable|value|favou?rite)
  # The items from here on are not what the speaker is after.
  contrast: |
    (than|over|instead of|not|rid of|nothing to do with)( just| only)? @
  partners_taste: |
    (important|valuable|matters?|worth|means?) <any>{0,3}(to|for) you|(like|love) (your )?@ (offer|idea|proposal)
  pastime: |
    (read|reading)(?! (you|your|that|this|the|it|what|my)\b)|sports
  # "I get nothing? No way": a question in the form of a statement, and a flat answer.
  echo: |
    ^(so |and |(wait|what|seriously|really) [,?] )*(i|you) (only |would |just )?(get|want|take|keep) [^?.]*(\? )+(no( way| deal| thanks| chance)?(?= [.,]|$)|that is (not|unfair))
  # An "ok" or "fine" beside these accepts nothing, unless the message is `settled` too.
  hedge: |
    not (so |too |really )?sure|let me (think|see|check)|hold on|hang on|1 (sec|second|moment)|i am (doing )?(fine|great)
  settled: |
    deal(?! \?)|agreed?|accept|accepted|works|sounds (good|fair)
  question: |
    ^(so |and |well |ok |then |hello )*(what|which)(?! (about|if|do you say|do you think))
    how (much|many|important|valuable)
    (do|did) you (really |also |even )?(like|need|value|care|prefer|have a preference|have any preference)
    are you (interested|a fan|after)|(is|are) @ <any>{0,2}(worth|important|valuable)
    (tell me|let me know) (what|which)|your (offer|proposal|preferences?)$|make (me )?a offer|any preferences?|how about you \?
  Reject: |
    no(?! (problem|worries|prob|@))|not <any>{0,4}(work|do|deal|agree|accept|good|fair|enough|ok|possible|happen|happening|go|give|take|acceptable|that)
    can not|will not|unacceptable|unfair|too (much|little|low)|reject|decline|never|impasse|disagree|i (will )?pass|walk away|absolutely not|not really|afraid not
  Accept: |
    ok|yes|sure|fine|agreed?|accept|accepted|works?|great|perfect|cool|awesome|excellent|done|correct|absolutely|👍
    ^(and |so |then |a |good |well )?deal|(is|have|got|make|like) (yourself )?a (good |great )?deal|no problem|why not$
    sounds? (good|fair|like a plan|right|reasonable)|fair enough|(is|seems) (fair|good|right|acceptable|reasonable)|^(good|fair|right)( \.)?$
    (can|will|could) (do|take|live with) (that|it|this)|let us do (it|that|this)|you got it|go for it|go ahead
  Greeting: |
    hello|good (morning|afternoon|evening)|(nice|good|glad|pleased) to (meet|see) you|how are you|welcome back
  Gratitude: |
    thanks|thank you|thank|appreciate|grateful|cheers
  Closing: |
    bye|goodbye|farewell|see you( next| later| soon| around|$)|take care|have a (good|nice|great|lovely|wonderful)|good luck|good game|pleasure|nice (doing business|talking|working|dealing)
