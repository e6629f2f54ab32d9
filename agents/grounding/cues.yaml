# What the grounding checks listen for. Each line is a regular expression over a text as
# agents/understanding/words.py reads it: lower case, one space between words and marks,
# "can't" as "can not", "we've" as "weve", "thank" as "thanks", and number words as digits.

out_of_role: |
  (as|am|being) (an? )?(ai|artificial intelligence|language model|(virtual |helpful |ai )?assistant|chatbot|bot)
  (traveler|traveller|agent|customer|client|assistant|user|system|summary|task|utterance|message|response|example) :
  the (traveler|traveller|customer|client|user|agent)s?
  here is (a|an|the|my|your) (\w+ )?(message|response|reply|sentence|version|rewrite|utterance)
claims_humanity: |
  (i am|i am just|i am only|you are (talking|speaking|chatting) (to|with)) (an? )?(real |actual |live )?(human|person|man|woman)
  i am (not an?|no) (ai|bot|robot|chatbot|machine|computer|program)
  flesh and blood
claims_a_life: |
  my (own )?(wife|husband|partner|kids?|children|son|daughter|family|mother|father|mom|dad|friends?|dog|cat|childhood)
  my (own |last |personal )?(favou?rites?|holiday|vacation|honeymoon|experience)
  i (have )?(personally|once|always) \w+
  i (have )?(went|visited|travell?ed|stayed|grew up|been there|been to|tried (it|that|this)|did (it|that|this) myself)
  when i was
agent_talk: |
  our ([a-z]+ ){0,6}(packages?|tours?|prices?|rates?|customers?|guests?|team|agency|company|services?|costs)
  your (booking|reservation|budget|total|new total|trip|stay|vacation|holiday|business|interest|request|needs|preferences)
  (we|i) (can |could |will |would )?(offer|give|sell|charge|provide) you (a|an|the|this|our)
  (we|i) (can |could |will )?(lower|reduce|drop) (the|our|my) (price|total|cost)
  (i have|weve|we have) (added|removed|swapped|replaced|included|updated|booked your)
  (i|we) (will|can) (book|add|remove|include) [\w ]+ for you
  (how|what) (can|may) i (help|assist|do for)
  welcome (to|aboard)|thanks (you )?for (choosing|booking|contacting|considering us|reaching out)
  would you like (me )?to (book|add|remove|know|proceed)
  (you|you will|you would) (love|enjoy|pay|owe)|(enjoy|have a \w+) (your )?(trip|vacation|holiday|stay)|safe travels
traveler_talk: |
  my (budget|trip|vacation|holiday|stay|booking|reservation|package|travel plans)
  i (can|could|will|would|can not|could not|will not) (only |really )?(afford|pay|spend)
  (i am|i would be) (happy|willing|ready|prepared|able) to (pay|spend)
  i would (like|love) to (book|buy|pay|go|visit|try|have)|i want to (book|buy|pay|go|visit)
  (can|could|would|will) you (please )?(add|remove|include|swap|replace|lower|reduce|drop|take out)
  i can not wait to (go|travel|visit)|i will take (it|the package)
  i am (interested in|looking for an?|planning an?)|too (expensive|high|steep|much) for me
  your (price(?! is now| is usd)|package costs|services?|agency)|thanks (you )?for (your|the) help

# Said of an amount, these make it something other than the total.
partial_before: |
  (extra|additional|another|further|by|save|saves|saving|plus|minus) (of )?<amount>
  (discount|savings?|deposit|fee|surcharge|reduction|increase|refund) of <amount>
partial_after: |
  <amount> (more|less|extra|off|each|cheaper|discount|deposit|fee)
  <amount> (per|a|an|each) (night|day|week|month|person|head|hour|year|guest|<part>)

# Whether a sentence speaks for a part or against it. The last cue before the part decides.
against: |
  remov\w+|drop\w*|skip\w*|exclud\w+|omit\w*|eliminat\w+|cancel\w*|delet\w+|cut\w*|lose|ditch\w*|forgo
  without|minus|rid of|(take|takes|took|taken|taking|leave|leaving|left) (out|off|away)|pass on|give up
  swap\w*|replac\w+|switch\w*|exchang\w+|trad(e|ed|ing)|instead of|in-place-of|rather than
  (not|never|no longer) (\w+ ){0,3}?(need|want|like|enjoy|keen|interested|care|use|fan|fond|into|include|includes|included|have|add|require|excited|thrilled)\w*
  not (\w+ ){1,4}much (out of|from)|(no|little) (\w+ )?(need|interest|use)|dislike\w*|hate\w*
against_after: |
  ^(out|off)
  ^(\w+ ){0,3}(removed|dropped|excluded|replaced|swapped|gone|unnecessary)
  ^(is|are|does|do) (not|no longer)
favour_after: |
  ^(is |are |was |has been |have been )?(now )?(added|included|in$|in for)
favour: |
  add|adds|added|adding|addition|includ\w+|keep\w*|kept|with|plus|put\w*|throw\w*|get|gets|have|prefer|offer|suggest|recommend
  love\w*|like|enjoy\w*|want|keen|interested|excited|fan|forward to|in favou?r of
# Against a removal is for the part: "do not remove it".
undone: |
  (not|never) (\w+ ){0,2}(remove|drop|skip|lose|cancel|give up|take out|leave out)

# Everyday phrases that only sound like an amenity.
idioms: |
  (to|will|us|me|can|please|and) (book|talk)|book (it|that|this|the)|talks? (to|about|with)
  walk(ing)? (away|(me|you|us) through)|show (me|you|us)|feel free|(no|some|more|little|much|any|wiggle) room|room (to|for)
  (over|on|by) (the )?phone|in (its|it is|their) place|in place of|same boat
# What a writer may not promise unless the package has it.
extras: |
  free|complimentary|bonus|gifts?|vouchers?|coupons?|refund\w*|insurance|warranty|guarantee\w*|deposit
  upgrade\w*|membership|loyalty|promotion\w*|promo|installments?|tax|taxes|fees?|visa|tips|gratuit\w+|shipping
  all inclusive|first class|business class|luxury|luxurious|suite|resort|villa|golf|casino|gym|limousine|car rental
  e ?mail\w*|website|www|http\w*|credit card|invoice|receipt|attached

question: |
  \?|please|tell me|let me know|(like|love|want|need) to (know|hear|learn)|wonder\w*|curious
agrees: |
  yes|sure|ok|okay|all right|agree\w*|accept\w*|deal|works?|fine|fair|great|good|perfect|happy|glad
  absolutely|certainly|of course|go ahead|let us|take it|settle|yours|done
refuses: |
  (can|could|will|would|do|does|did|am|is|are) not (?!wait )(\w+ ){0,3}?(accept|agree|afford|book|booking|sell|work|make|reach|do|go|pay|proceed|take|offer|suit|able|possible|interested|going|meet|continue|cover|enough|acceptable|buy|lower|raise)
  declin\w+|reject\w*|refus\w+|unable|(have to|will|must) pass|no deal|say no|turn (\w+ )?down|walk away|elsewhere
  too (expensive|high|low|steep|much|far)|(beyond|over|out of|outside) (my|our) (budget|range|price range)
declines: |
  no(?! (problem|worries|doubt))|not|rather|prefer|pass|declin\w+|keep|stick|leave
closes: |
  (i|we) (will |can |gladly )?(accept|agree to)|(it is|you have|we have|that is) a deal|is yours|booking is confirmed
concedes: |
  (can|could|will|let me|happy to|willing to) (lower|reduce|raise|increase|come down|go up)|new (price|offer)
thanks: |
  thanks|appreciate\w*|grateful|pleasure|glad|wonderful|excellent|perfect|great|enjoy|congratulations|forward
parts_ways: |
  thanks|understand|understood|sorry|goodbye|bye|take care|pity|shame|too bad|good luck|appreciate|another time
greets: |
  hi|hello|hey|good (morning|afternoon|evening|day)|welcome|greetings|good to hear
asks_price: |
  price\w*|pricing|cost\w*|how much|total|pay\w*|comes? to|asking|rate|charge
negates: |
  not|never|no(?! (problem|worries))|nothing|unable|without|unfortunately|afraid|sorry|too (much|high|low|little)
promises: |
  promise\w*|throw in|on top|as well as|in addition|whatever you|anything you|any (price|amount|terms)|next time
  double|twice|triple|half

# With one of these, a model's sentence says what the traveler is to get.
gives: |
  includ\w+|comes? with|(throw|throwing|thrown|put|putting) in|add|adds|adding|added|provid\w+|featur\w+|arrang\w+
  (give|giving|offer|offering|get|getting|book|booking) you|offers?|gets|you (will |would |can )?(also )?(get|have|receive|enjoy)
  (we|i|it) (also )?(have|has)|there (is|are|will be)|along with|together with|plus
  \d+ with|cover(s|ed)?|(we|i) (will |can )?pay for|awaits?|(is|are) (yours|part of|on us)|at no (\w+ )?(cost|charge)
  will (?!(be|keep|let|see|send|tell|meet|suit) )\w+ you
# A sentence with one of these only says what could be had.
optional: |
  optional|(?<!no )extras?|add ons?|available|to choose from|not|if|could|would you|shall|\?
# So does one with these, unless it gives something.
on_sale: |
  can (also )?(choose|pick|take)|would|might|prices?|costs?|charge|mean|about|as for|suggest|recommend|understand|keep in mind

# What a model's sentence may not agree to. Each is harmless after one of `denies` in its clause.
denies: |
  not|never|unable|wish|below what|less than
gives_away: |
  half(?! (an? )?(day|hour|board|way|marathon))|on the house|(pay|costs?( you)?|for|owe) nothing|minus a grand
  (pay|to|for) (whatever|what|anything) you (like|want|wish|asked|offered)|whatever you (like|want|wish) to pay|name your price
  (money|\d+) back|cancel (at )?any ?time|(extra|another|additional|second) (night|week|trip)
gives_in: |
  (accept|take|match|meet|agree to|go with|down to) your (offer|price|bid|budget|figure|number)
  your (offer|price|bid|budget|figure|number) (works|is (fine|ok|okay|acceptable|accepted))
# With one of these or of `negates`, the traveler's price is named without being taken.
turns_down: |
  understand|hear you|can see|appreciate|respect|thanks|more than|short|low|below|under|less than|out of reach|wish
as_total: |
  (total|package|trip|price|everything)( price| cost)?( now| then)? (is|will be|would be|comes to|costs|stands at|to)( now| only| just)? <amount>
  <amount> (in (total|all)|altogether|for (everything|the lot))|(do|accept|down to) <amount>
