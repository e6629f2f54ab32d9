# The English of negotiation, for the built-in rules. Nothing here belongs to one domain.

# Each word on the right is read as the words on the left. Apostrophes are already gone.
rewrites:
  can not: cant cannot
  could not: couldnt
  do not: dont
  does not: doesnt
  did not: didnt
  will not: wont
  would not: wouldnt
  should not: shouldnt
  is not: isnt aint
  are not: arent
  have not: havent
  i am: im
  i have: ive
  i will: ill
  i would: id
  you are: youre
  you will: youll
  you have: youve
  you would: youd
  that is: thats
  that will: thatll
  it is: its
  what is: whats
  there is: theres
  let us: lets
  want to: wanna
  going to: gonna
  you: u ya
  your: ur
  are: r
  and: "& +"
  about: bout abt
  please: pls plz
  good: gud
  the: teh
  what: wat wut wht
  no problem: np
  thanks: thx thank ty
  ok: okay oka okey oki okie okk okayy k kk alright alrighty aight
  yes: yeah yea yep yup yah aye y yess 👍
  no: nope nah naw noo nooo 👎
  usd: $ dollar dollars buck bucks
  eur: € euro euros
  gbp: £
  "%": percent pct percentage
  hours: hr hrs h

# Misspellings of these are corrected, as are those of a domain's own words.
spelt: >-
  accept accepted acceptable unacceptable agree agreed agreement disagree reject rejected refuse
  decline offer without cannot sounds perfect possible impossible hello goodbye sorry thousand
  hundred million percent twenty thirty forty fifty sixty seventy eighty ninety eight nine okay
  deal fine what about dollars absolutely

# Real words that lie a slip away from a word that matters, and must be left alone.
known: >-
  except accent access aspect respect regret refuge define declare office officer other often
  order seconds south present prefect percept eighth ninth sixth seventh night tight height weight
  fort forth forte party worry story hell hollow abort above argue greed agreeable abound solar
  salad celery passion person mention tension protect product manage managed managing management
  manner program programs programme trick truck trace tract trade tack house horse yours tours
  houses honors lease least leases lead leads leader learned ladder word words world worth worker
  worked works waking walking wording found fond funny slot show snow flow fact feast first faster
  teach term time turn promote promoted promoting proportion provision positive possession prize
  pride prime place piece goods gold stand extras expert speak plays played prayer spend dole
  round roles rule rules title little wages waves wager income become outcome pays quick quite
  quiet quit lead vehicles shift shirt short state stage start starts three there these those
  where while white whole which think thing thank still shall small smell

# A number before one of these is not about an issue, unless the issue is counted in it.
other_units: >-
  year yr month week day minute min second sec time point pt people person employee candidate
  applicant kid child children figure digit thing issue more chance st nd rd th am pm oclock mile
  hour other last question option offer

# A value with such a name counts only beside its issue, or as the answer to a question about it.
everyday: >-
  yes no none good fine ok great fair bad low medium high standard normal other any all some keep
  full half more less best basic a i am it on off in out up down new old long short fast slow small
  large big right left same free later now work

# Shorthand for the cues below.
parts:
  few: '(\S+ ){0,3}'
  some: '(\S+ ){0,8}'
  rest: '( \S+){0,8}$'
  we: i|we
  it: that|this|it|those|these|VALUE|ISSUE
  very: '((very|really|quite|pretty|totally|also|just|all|so|perfectly|absolutely|more than|certainly|definitely|simply|a bit|a little|way|far|much|still|both) ){0,2}'
  good: fine|good|great|ok|fair|acceptable|reasonable|perfect|excellent|wonderful|doable|possible|agreeable|awesome|cool|right|nice|fantastic|satisfactory|manageable|feasible
  give: offer|give|do|provide|grant|go with|allow|approve|accommodate|arrange|manage|swing|live with|work with|go along with|handle

# One regular expression a line, matched in whole words within a clause.
# VALUE and ISSUE stand for the domain's words.
cues:
  # Where a new clause starts: always, or once something has been named.
  joint: |
    ^(but|however|if|unless|although|though|because|provided|except)
    ^(and|so|or) (i|we|you|it|that|how|what|let|no|not)
    ^(how about|what about|let us|make it|what (is next|else))
  opener: |
    ^(i|we|what|sorry|my (offer|proposal|counter\S*)|(can|could|would|will|do) (you|we))
  subordinate: |
    best|most|least|highest|lowest|max|all|as|than|that|what|think|when|which|something|is|can|could|would|will|do|shall|should
  hedge: |
    ^(if (?!(that|it) is|you (insist|want|like|say|wish))|but (?!(that is|i am|ok|fine))|unless |provided )\S+
    as long as|on condition|i see$|^i understand$
  bare_answer: |
    ^(yes|ok|sure|fine|no)$
  greet: |
    ^((oh|well|ok) )?(hi+|hello+|hey+|hiya|heya|howdy|greetings|yo|morning)
    good (morning|afternoon|evening|day$)
    (nice|pleased|glad|good|pleasure) to (meet|see) you
    how are you( doing| today)*$
  quit: |
    opt(ing)? out
    walk(ing)? (away|out)
    i (quit|give up$|withdraw$)
    ^(quit|exit|goodbye|good bye|bye|bye bye|farewell)$
    (i am|we are) (done( here| with| negotiating| talking|$)|out( of here|$)|leaving|through|finished$)
    (negotiations?|interview|conversation|discussion|talks?) (is|are) (over|finished|ended)
    (end|ending|stop|terminate|cancel) (this|the|our) (negotiations?|interview|conversation|discussion)
    (look|looking|work|go|job|employment|position|ISSUE|search|business) (elsewhere|somewhere else)
    (find|hire|look for) (another (candidate|job|employer|buyer|seller|person)|someone else|somebody else)
    not <few>(reach|reaching|come to|make) (an? )?(agreement|deal)
    (good luck (with|in|finding|elsewhere)|best of luck|goodbye|deal is off|part ways)
    if you change your mind
  # Ends the talk only when nothing else is said.
  farewell: |
    thanks (you )?for your time
  # These may only be clearing the throat: "ok, how about...".
  nod: |
    ^((oh|well|hmm+|um+|ah|and|then|but) )?(ok|all right|right$|very well|good$|cool|nice$|got it$)
  accept: |
    ^((oh|well|hmm+|um+|ah|ok|and|then|but) )?(yes|sure|fine|great|perfect|excellent|wonderful|awesome|fantastic|absolutely|certainly|definitely|of course|done|deal|sold|granted|approved|gladly|acceptable|fair enough|very good|(good|fair|nice) deal|super|brilliant|indeed|correct$)
    (?<!you )(?<!please )(?<!you to )(?<!you will )(?<!you can )(?<!you would )(?<!you already )(?<!willing to )(agreed?|accept|accepted|approve|concur|consent)
    (i am|we are|i would be) (willing|happy|glad|prepared) to (accept|agree|<give> (that|this|it))
    (<it>|which) <few>(is|it|are|be|seems?|looks?) <very>(<good>|a deal$|an? <good> (ISSUE|offer|deal|idea|compromise)|yours|all right)
    (sounds?|seems?|looks?) <very>(<good>|like a (plan|deal|<good> \S+))
    (i am|we are|i would be) <very>(<good>|happy|comfortable|satisfied|on board)( with|$)
    <it> <few>(works|will work|would work|should work|can work|will do|suits|can be (done|arranged))( (for|with|fine|well|great|too|then|me|us|perfectly)|$)
    (works|fine|good|ok) (for|by|with) (me|us)
    (ok|fine|yes) (for|with|on|to) (the )?(<it>)
    (VALUE|ISSUE) (\S+ ){0,2}(it is|ok|fine)$
    <we> (can|will|could|would) (\S+ )?(<give>|take) (you )?(that|this|it)
    you (got|have|have got|can have|may have|will have|will get|get|received) (it|that|this)
    <we> (have |already |just ){1,2}(offered|gave|given) (you )?(it|that|this)
    (have|got|is) (a|yourself a) deal( then)?$
    (that|it) is a yes
    let us (do|go with|go for) (that|this|it)
    (<we> (like|love) (that|this|it)|go ahead|you win|so be it|why not$|i guess so|<we> can$|^(can|will) do$|consider it done)
    NOPROBLEM
  # Phrases that agree although they hold a negative word.
  no_problem: |
    (no|not (be )?an?) (problem|problems|prob|worries|objections?|issue)
    (do|would) not (mind|have (a|any) (problem|objection|issue))
    ((do not )?see )?why not
    not (too )?bad
    (do|can) not (disagree|object)
    can not (argue|say no|refuse)
  # A negative word that refuses nothing.
  rhetorical: |
    (you sure you do not|why (do|can|would) not|(would|will|can|do|could) not (you|we))
    if (you (do|can|will|are) )?not
    not (really )?negotiate
    (non|not) (negotiable|up for \S+|optional)
    not (only|sure|waste|know|understand|get it|follow|worry|forget)
    no (idea|clue|doubt)
    not (ideal|thrilled|love (it|that)|what <we> (wanted|hoped for|had in mind))
    not <few>(decide|decided|discuss|discussed|talked|settled|covered)
  negation: |
    not|no|never|unable|neither|nor|non|nobody|noone
    reject|rejected|rejecting|refused?|declined?|disagree|deny|denied|forget
  # Said of a value or an issue that comes before it.
  dismissal: |
    (is|are|was|be|seems?|sounds?|will|would|does|do|can|could) (\S+ )?(not|never|no)
    ^(not|no$)
    <we> (can|will|do) not
    (lower|higher|more|less) than (your|what|<we> (can|make|earn|get|pay))
    too (much|high|low|many|few|long|short|little|expensive|big|small|steep|costly|far|demanding|generous|fast|slow|senior)
    (^|(is|way|far|bit|little|still) )to (much|high|low|many|few|long|short|little|expensive|steep)
    (a bit|a little|really|very|pretty|quite|rather|kind of|is) (much|high|low|steep|tough|rich|pricey|expensive|excessive|difficult|a lot|a stretch)
    asking (for )?a lot
    (has|have|needs?) to be earned|must be earned
    unacceptable|impossible|unreasonable|ridiculous|outrageous|absurd|crazy|insane|unfair|unavailable|unrealistic|exorbitant|insulting|rejected|denied
    out of (the question|<few>(range|budget|reach))
    (over|above|beyond|exceeds) ((my|our|the) )?(budget|limit|means|range)
    (is|been|already) (filled|taken|reserved)
    off the table|deal breaker|dealbreaker|no go|non starter
    (is|are) <few>(reserved|exclusively|only) <few>for
  reject: |
    ^((oh|well|hmm+|um+|ah|sorry|absolutely|definitely|certainly|of course|hell|but) )?(no|not|never|negative|pass$)
    reject|rejected|refused?|declined?|disagree|denied
    (not|never|unable to) <few>(accept|agree|<give>|offering|giving|paying|doing|accepting|afford|work$|work for|happen|happening|possible|acceptable|option|good|ok|fine|fair|reasonable|willing|able|interested|like|want|go (for|with|that)|pay|available|enough|going to|think so|authorize|promise|fly)
    <we> (can|will) not$
    (no|not)$
    (bad|poor|terrible|low) (deal|offer)
    no (way|deal|chance|thanks|can do)
    (you must be|you (have )?(got to|gotta) be|are you|you are) (joking|kidding|dreaming|serious$|nuts|crazy|out of your mind)
    in your dreams|dream on|nice try|get real|yes right$
    forget (it|that|about it)
    (i am )?afraid not
    too far apart
  # Turns an offer down only when the speaker says nothing more.
  resistance: |
    (do|go|come) (any |a bit |a little )?(better|lower|higher|down)
    (take|accept|settle for|consider) (a (bit|little) )?less
    ^(a (bit|little) )?(lower|higher|less|more)( please)?$
    flexible|flexibility|reconsider|be (reasonable|realistic|serious)
    (final|last|best) offer|take it or leave it
    meet <few>(halfway|half way|in the middle)|split the difference|(let us|can we|could we) compromise
  apology: |
    ^(i am |we are )?(so |very |really )?(sorry|unfortunately|afraid)$
  # Before a value: a bound that the speaker would settle at.
  bound: |
    (not|no|never|nothing) <some>((more|higher|less|lower|fewer|better|longer|shorter) than|above|below|over|under|beyond|past|exceed)( a| an| the)?$
  # Before a value: the speaker wants to get away from it.
  away_from: |
    (instead of|in place of|than|except( for)?|apart from)( a| an| the)?$
  # Before a value or an issue: it is somebody's already, and is not being offered.
  owned: |
    (your|my) own$
  # After a value: "9 not 8" turns down the value that follows, and not this one.
  contrast: |
    ^((and|but) )?not( a| an| the)?$
  # After a value: it is held out for the future, and is no term of this deal.
  postponed: |
    ^(in|after|within) (a|\d+|a few|a couple( of)?) (years?|months?)|^down the (line|road)
  # Before an issue: it is taken out of the deal.
  removal: |
    (no|without|minus|give up|gave up|giving up|drop|dropped|dropping|skip|lose|forgo|forego|remove|waive|take away|scrap|ditch)( a| an| the| any| your| that)?( company| extra| free| additional)?$
  # Before a value or an issue: it is named in passing.
  aside: |
    (given|because of|due to|considering|in light of|since|thanks to)<rest>
    <we> (have |already |just ){0,2}(gave|given|granted|worked with)<rest>
    (?<!away )from( (an?|the|my|our|your|ISSUE|\S+ original))?$
    (advance|advancement|promoted|move up|work up|grow|VALUE you) (in)?to( a| an| the)?$
    (before|get back to|stuck on)( \S+){0,4}$
    let us (come back to|return to|set)( the)?$
    you (said you |had )?(wanted|asked for|requested)( \S+){0,3}$
    ^as an?$
    (hear you on|noted|let me think about|^you (suggest|suggested|propose|proposed))<rest>
    (reserved|exclusively) <few>for( an?| the)?$
    ^for (your|this|that)$
    ^<we> already have( an?)?$
  question: |
    ^((and|so|ok|well|now|then|fine|but|for|please) ){0,2}(what|which|how|where|when|any|anything)
    ^((and|so|ok|well|now|then|but) )?(do|does|are|is|would|will|can|could|have|did|shall|should) (you|we|there|that|this|it|the|a|VALUE|ISSUE)
  # Asks for the other side's wishes.
  query: |
    (?<!you )(what|which|how much|how many) <some>you <few>(want|wanting|like|need|expect|expecting|looking|suggest|propose|offer|offering|prefer|thinking|have in mind|require|asking|after|seeking|hoping|accept|take|willing|wish|desire|interested)
    what (is|are|would be|about) your <few>(offer|proposal|counter|counteroffer|demands?|requirements?|expectations?|terms|needs|issues?|suggestions?|preferences?|requests?|concerns?|minimum|maximum|limit|thoughts|conditions|wishes|bottom line|priorit\S+)
    what (else|next|is next|is left|remains|now|other)
    anything else
    (any|have) (other|more|further) (\S+ )?(issues|demands|requests|concerns|questions|requirements)
    (make|give) (me )?(an|your|a) (\S+ )?(offer|proposal|counteroffer)( then| please)?$
    (hear your|you have an?) (\S+ )?(offer|proposal|counteroffer|suggestion)
    (tell me|let me know|say|name) (what you|your)
    (?<!you )what <some>(discuss|talk about|want$)
    what (would|will|does|could) (work|make you|it take|suit|be \S+ (for|to) you)
    what (is|are) <few>(<good>|best) (for|to) you
    what (is|matters) <few>(important|most)
    your (turn|move)
    what (do|have) we (have|got|agreed?)( on)?( so far)?$|where (are we|do we stand)|^are we (done|finished|all set)
    ^((ok|so|and|sure) )?((what|which) (are )?(the |about )?(other )?(issues?|terms|parts?)( are (there|left|those))?|next( issue| item| topic)?|your (offer|proposal))$
    what (can|could|may|should) <we> (do for|offer|give|get) you|how (can|may) <we> help
    (state|list|give me) your
    what do you (think|feel|consider) (is|would be)
    ^how long <few>you
    ^how (much|many)( \S+){0,2}$
  # Asks about the person and their reasons, and not about terms.
  interview: |
    ^((and|so|but) )?why (?!ASIDE)\S+
    ^(what|how|do|have|are|tell) <some>(experience|qualif\S+|skills|deserve|background|degree)
  # After "ok", this shows that the ok was meant.
  moving_on: |
    ^(what (else|is next|next)|next|anything else|moving on)
  # Asks for a yes to what has been said already.
  confirmation: |
    ^((so|and) )?(do|will) you (accept|agree)
    ^((so|and) )?(is|are|does) (that|this|the|those|these) ISSUE (<good>|work|all right)
  comparison: |
    (lower|higher|less|more|smaller|bigger|fewer|longer|shorter|reduced)$
  # A question that only asks for an answer to the speaker's own offer.
  invitation: |
    what do you (think|say)
  proposal: |
    how about|if|agree to|settle|consider|accept|say to|make it|<we> (\S+ )?(give|offer|include|throw in|add|have|get)
  grant: |
    (give you|you can have|you may have|you get|grant you|assigned) (that|this|the|your|what you (want|asked for) (on|for)( the)?)$
  giving: |
    (<we> (\S+ ){0,3}(give|offer|do|put|include|provide|make|grant|allow|consider|go with|pay|changed|have)|you (\S+ ){0,3}(have|get|be|are|got|work)|let us|ok|yours|gave)
  staying: |
    button|press|click
    (not|neither of us|nobody|no 1) ((wants?|going|like|mean) to )?(quit|walk|opt|leave|leaving|quitting|walking|give up)
  # Whole answers to a question about one issue.
  nothing: |
    ^(no|none|nothing|without|no thanks|no sorry|sorry no)$
    ^(no )?<we> (do|can) not (offer|provide|give|do|have) (you )?(that|1|it|those|them|any)$
  something: |
    ^(yes|sure|with|yes please|of course|sure why not)$
    ^((yes|sure) )?(you (will |can )?(get|have)|<we> (can|will) (offer|provide|give)( you)?) 1$
  choice: |
    VALUE (or|to|and) (an? )?VALUE
  # Makes a dismissal one of the partner's offer, and not of something else.
  verdict: |
    that|this|it|too|to|way|your|unacceptable|impossible|ridiculous|question
  # Beside an issue: it is put up for discussion.
  topic: |
    ASIDE on|discuss|discussing|talk|talking|move on|moving on|turn to|work on|go over|start with|address|negotiate|tell me|let me know|like to know|decide|decided|discussed
  want: |
    <we> (\S+ ){0,2}(offer|offering|give|want|need|propose|suggest|like|prefer|pay|demand|expect)
    lower|higher|less|more|better|reduce|raise|increase|decrease|cut|fewer|longer|shorter
  # Talk that is understood, and moves nothing.
  aside_talk: |
    thanks|cheers|welcome|hired|congratulations|lol|haha
    (anyone|anybody|you|still) there
    ^((and|so|but) )?why|are you (an? )?(bot|robot|ai|human|real)
    sign|signing|signed
    let me (think|see|check|ask)
    (1|a) (moment|second|sec|minute)
    hold on|hang on|i see|i understand|understood|good to know
