# Phrases that the travel game's rules look for: one regular expression a line.
#
# They are matched on whole words, in lower case, with contractions opened ("do not") and a space
# round each mark. `@` stands for a part of the package, `#` for an amount, and `usd` for "$".
greet: |
  hi|hello|hey|hiya|howdy|greetings|welcome|good (morning|afternoon|evening|day)
filler: |
  thanks|cool|nice|interesting|hm|hmm|um|lol|haha|wow|oh|ah|i see|got it|wait|hold on|sorry
  (let me|to) think|how are you|good to know|bye|goodbye|are you (a )?(bot|robot|human|real|there|person)
"yes": |
  yes|ok|sure|fine|great|perfect|good|lovely|excellent|all right|absolutely|definitely|of course
  go ahead|go for it|why not|please do|do (it|that)|fair|works|suits me|makes sense|no problem
  i (would )?like (it|that)|(do not|would not) mind|(will|would) not (really )?miss|can live with
  (add|include|remove|drop|swap) (it|that|them)|(take|leave) (it|that) out|(do|live) without (it|that)
"no": |
  no(?! (problem|worries|doubt|deal|more than))|nay|never|not really|rather not|do not think so|not interested
  (keep|leave) it( in)?(?! out)|(do not|never) (really )?(want|need|like) (it|that|them)|not for me
accept: |
  (?<!the )(?<!this )(?<!your )(?<!better )(?<!best )(?<!tour )(?<!package )deal(?! (with|breaker))
  accept(ed)?|agree(d)?|sold|(i will|we will|i) take (it|that|your offer|the (deal|package|offer))
  (book|buy|order) (it|that|now|this)|sign me up|count me in|let us (do it|book|go with (it|that))
  finali[sz]e|proceed|(close|seal|take|confirm) (the|this) (deal|booking)|# it is|confirm
acknowledge: |
  (booking|order|deal|package|reservation) (is|has been) (now )?(confirmed|accepted|booked|closed)
  (thanks|you) for (choosing|booking|accepting)|is (all )?yours(?! for # [^.]*\?)|that is settled
  we are all set|(glad|pleased|delighted) we (could|found|worked)|happy to (inform|announce)
reject: |
  no deal|forget (about )?it|(i|to|must) (quit|give up|decline|reject|refuse)|walk(ing)? away
  (will|to|i) pass(?! on @)|look(ing)? elsewhere|go elsewhere|i am (leaving|out|done)|too far apart
  cancel (the|this|my|it)(?! @)|(turn|turning) (it |this )?down|not (going to )?(proceed|book|buy)
  can not (accept|take) (the|this|your) (deal|package)|(unable|not able) to (accept|proceed)
  not interested in (this|the|your) (deal|package|offer|tour)|can not (sell|provide|offer) (you )?(this|the)
regret: |
  sorry|pity|shame|understand|too bad|bye|goodbye|another time
negated: |
  not|no|never|unable|hardly
# A word that keeps an "accept" from being one yet.
tentative: |
  if|unless|before|when|once|would you|will you|can you|could you|can we|could we|hop(e|ing)|maybe|until|only
push: |
  too (much|high|expensive|steep|pricey|dear|costly|low|little)|expensive|pricey|overpriced|steep
  cheaper|lower|discount|reduc(e|tion)|come (down|up)|go (down|up|higher)|(do|any|little) better|less
  better (price|deal|offer)|best (price|offer)|(over|above|beyond|exceeds|out of) (my|our) (budget|range)
  can not afford|wiggle room|negotia(te|ble)|flexib(le|ility)|rip off|a lot|lowest|bring (it|the price) down
hold: |
  (final|last) (offer|price)|take it or leave it|(offer|price) (stands|stays|remains)|my (limit|max|maximum)
  not (go|going|move|budge) (any )?(higher|lower|further|up|down|above|below)|not budge|all i (have|can)
middle: |
  (meet|meeting)( me| you)? (in the middle|half ?way)|split the difference
free: |
  for free|free of charge|free @|@ free|(at )?no (extra|additional) (cost|charge)|same price|throw in|on the house
consent: |
  (your|my) consents?
# A change that names no amenity. With "it" or "that", it means the last one that was named.
add_unnamed: |
  add|adding|(include|throw in) (a|an|some|it|that)|(put|throw) (it|that) in|i (want|will have) (it|that)
remove_unnamed: |
  remove|removing|(drop|skip|lose|ditch|scrap|cut) (it|that)(?! (to|by|down|a))|(take|leave) (it|that) (out|off)|get rid of
pronoun: |
  (add|include|in|put|throw|want|have|remove|drop|skip|lose|ditch|scrap|cut|take|leave|of) (it|that|them|this one)

# Before or after an amount
refused_before: |
  (not|unable to|never)( \w+){0,2} (do|pay|afford|accept|take|meet|manage|justify|reach|spend|match|offer|paying|get to|agree to|go (down |up )?to|as (low|high|much) as)( (your|the|a|that|proposed|price|budget|offer|of|it|you|for|at))*( usd| eur| gbp)?$
  (your|the) (\w+ ){0,2}(offer|budget|price|rate|quote|bid|proposal) (of|is|was)( usd| eur| gbp)?$(?<!the price is)(?<!the price is usd)
  (instead of|rather than|down from|up from|from|not|you said|you offered|wish i could (do|agree to|say yes to))( usd| eur| gbp)?$
refused_after: |
  ^(usd |eur |gbp )?(\? )?(is |seems |sounds |would be |was )?(still |just |way |a bit |a little |far |really |simply |much )*(too|over|above|beyond|below|out of|more than|less than|(?<=is )not|steep|expensive|crazy|ridiculous|a stretch|a lot|short|will not|does not)
off_before: |
  (knock|take|shave|cut) off( another)?( usd)?$
  (down|lower|lower it|reduce|reduce it|drop|drop it|price|cut it) by( usd)?$
  discount of( usd)?$
off_after: |
  ^(usd |eur |gbp )?(off|less(?! than)|discount|cheaper|lower(?! than)|reduction)
more_before: |
  (up|raise|raise it|increase|offer|bid) by( usd)?$
more_after: |
  ^(usd |eur |gbp )?(more(?! than)|higher(?! than))
unit: |
  ^(days?|nights?|weeks?|months?|years?|hours?|minutes?|people|persons?|adults?|kids?|children|guests?|stars?|of us|times|km|miles?|am|pm|st|nd|rd|th|meals?|rooms?|questions?|things?|gb|tb|inch)
offering: |
  pay|offer|budget|about|do|take|give|price|say|at|(up|down) to|max|spend|afford|make it|accept

# Before a part. The last one before it decides.
keep: |
  (not|never)( \w+){0,3} (remove|drop|lose|cut|skip|take (out|away)|give up|without)|keep(ing)?|leave in|hold on to
  (put|add|bring) back
remove: |
  (not|never|no longer)( (really|even|actually|much|think i|think we))? (want|need|require|add|include|use|have to have)
  remov(e|ed|ing)|drop(ped|ping)?|delete|exclud(e|ed|ing)|skip(ping)?|cut|ditch|lose|scrap|cancel|minus|without
  (take|took|taken|taking|leave|leaving) (out|off|away)|(get )?rid of|no( need (for|of))?|pass on|forget( about)?
  instead of|rather than|in place of|in exchange for|not(?= (the )?@)
swap: |
  swap(ped|ping)?|replac(e|ed|ing)|trade|exchang(e|ed)|switch|substitute|change
dislike: |
  (not|never)( \w+){0,3} (like|love|enjoy|enjoying|keen|interested|care|into|fan|fond|fancy|getting much)|hate|dislike
  no (real )?(use for|interest in)|can not stand
add: |
  add(ed|ing)?|includ(e|ing)|want|need|(would|also)( \w+)? (like|love|prefer)|(would )?rather have|plus|gimme|give me
  (throw|put|toss|swap|thrown) in|(can|could|may) (i|we)( also)? (get|have|do)|(i|we) will (take|have)|get me
  (?<!get )(?<!comes )(?<!come )with|recommend|suggest|offer( you)?
like: |
  like|love|enjoy|keen on|interested in|excited about|into|fan of|fond of|fancy|prefer|appreciate
  (appeals to|attracts|tempts) me
# A seller says "with" of anything, so a seller's change needs one of these.
changing: |
  add\w*|includ\w+|recommend|suggest|offer|throw\w*|swap\w*|replac\w+|exchang\w+|instead|keep|put
# After a part
remove_after: |
  ^(out|off|removed|can go|has to go|is (not (needed|necessary|required)|unnecessary))
add_after: |
  ^(added|back|too|as well|instead(?! of)|please|is a must)
dislike_after: |
  ^((is|are) (not (for me|my thing)|useless|boring|pointless)|does not (interest|appeal))
like_after: |
  ^((sounds?|looks?|is|are|would be) (really |very |so |just |a real )?(good|great|fun|nice|lovely|amazing|perfect|cool|important|highlight|right))

# Questions
about: |
  what (exactly )?(is|are|does|do|would|will|kind|type|sort|about|can|should|@)|which|where|when|how (long|many|is|are|does|do)
  tell me|explain|describe|details?|info|information|(know|hear|say|more|wondering|curious) (more )?about|clarify
  ^(and |so |also |but )?(is|are|does|do you|will there)
ask_price: |
  how much|what( \w+){0,6} (price|cost|costs|total|charge|paying|pay|budget|figure|spend)|(price|cost|total|budget) \?
  (tell|give|know|provide|share)( \w+){0,5} (price|cost|total|budget)|^(price|cost|total)$|(leave|put) the price
  (price|cost) (of|for) (the )?@|and (its|the) (price|cost)
ask_extras: |
  (what|which|any|other|list)( \w+){0,3} (extras|options|amenities|add ?ons|activities|upgrades)|what else
  what (can|could) (i|we) add
ask_package: |
  what( \w+){0,5} (include|included|includes|cover|covers|comes? with|get|getting|in it|in the package)
  (tell|know|hear)( \w+){0,4} about (it|this|the|your|that)|tell me more|details|more (info|information)|(walk|take) me through
  (interested in|looking (at|for)|want to (buy|book|purchase))( \w+){0,6} (package|trip|tour|holiday|vacation|bundle)
  how (can|may) i help|can i do for you
ask_likes: |
  (what|which|anything)( \w+){0,5} (like|enjoy|prefer|matters|interests?|appeal|hoping for)|preferences
inform: |
  includes|comes with|offers|covers|features|consists of|you (will |would )?get|we provide|(is|are) included
