# Template wording for the travel game. script.py picks the keys that a turn needs.
#
# - A key that starts with `agent_` or `traveler_` is that speaker's version of the plain key.
# - (one|other) is a choice. An empty template lets the sentence be left out.
# - {Item} is {item} with a capital. Every template may use {package}, and {trip}, {book} and
#   {booking}, which read "package", "order" and "order" in a catalogue of other goods.
# - An item may be plural, so it is never the subject of a verb in the present tense.
# - Write no digits: every amount comes from a slot.

# Opening
traveler_greet: ["(Hi|Hello)(| there)(.|!)", "Good (morning|afternoon|evening)(.|!)", "(Hi|Hello), (I hope you can help|thanks for taking my message)."]
agent_greet:
  - (Hello|Hi), and (welcome|thanks for getting in touch|thank you for your interest)(.|!)
  - (Hello|Hi there)! (I'd be glad to help|Happy to help|You've come to the right place).
  - (Welcome|Hello), (it's good to hear from you|and thanks for your message).
interest:
  - I'm (interested in|looking at|thinking about|considering) {package}.
  - I (came across|saw|just noticed) {package} (on your website|in your brochure|in your list).
  - A (friend|colleague|neighbor) (recommended|mentioned|told me about) {package}.
  - I've had my eye on {package} for (a while|some time|weeks).
  - "{Package} (caught my eye|looks like it might suit me|is at the top of my list)."
traveler_ask:
  - (Could|Can) you tell me (more|a bit more|a little) about it?
  - What (does it include|comes with it|would I be getting)?
  - I'd (like|love) to (know|hear) what's included.
  - (Could|Would) you (walk|take) me through (it|the details|what it covers)?
  - What can you tell me about it?
traveler_ask_more:
  - (Could|Can) you (remind me|run through) what's included(| at the moment| so far)?
  - What (exactly |)does the package (cover|include) (as it stands|right now)?
  - Just so I'm clear, what (comes with it|would I be getting)?
agent_ask: &help
  - (How can I help|What can I do for you)(| today)?
  - What would you like to (know|ask about)?
  - Is there anything (you'd like to know|I can explain) about {package}?
agent_ask_more: *help
ask_likes:
  - What (matters most to you|are you most hoping for|would you most like) (in|from) this {trip}?
  - Is there anything you'd (especially|particularly) like, or (could do without|would rather skip)?
  - Tell me (a little about |)what you (like|enjoy), and I'll (tailor|shape) the package around it.
  - (Which|What) extras (appeal to you|interest you)(| most)?
  - Do you have any (preferences|must-haves) I should (know about|keep in mind)?
traveler_ask_extras:
  - (What|Which) (extras|options) (can I add|do you offer|are available)?
  - What else (could I add|do you offer with it)?
agent_ask_extras: ["(Which|What) extras would you like to (change|talk about)?", "Which of the extras do you (mean|have in mind)?"]
pitch:
  - "{Package} is {fact}."
  - (With|If you choose) {package}, you get {fact}.
  - "{Package} (offers|gives you) {fact}."
  - "{Package} is (a favorite of mine|a good choice|one I like to recommend): {fact}."
  - (In short|In a nutshell), {package} is {fact}.
pitch_quoted: ["Here is how we describe {package}: {fact}", "(A word on|About) {package}: {fact}"]
pitch_bare: ["{Package} is (a good choice|one I like to recommend).", "I'm (glad|happy) to tell you about {package}."]
contents:
  - It (comes with|includes) {items}.
  - (As it stands|At the moment|Right now), it (includes|covers) {items}.
  - You (get|would have) {items} as part of (it|the deal|the package).
  - We've (included|built in) {items}.
  - The (price|offer) (covers|includes) {items}.
no_contents: ["(As it stands|At the moment) it has no extras, (but you can add any you like|so you pay only for the basics)."]
extras:
  - You (can|could) also (add|have) {items}.
  - (As extras|On top of that), we offer {items}.
  - Beyond that, you can choose {items}.
still_looking: ["I'm still (weighing up my options|making up my mind).", "I'm (comparing a few offers|shopping around) at the moment."]

# Tastes
likes:
  - I (really |)(like|love) the (sound|idea) of {items}.
  - I'm (especially|particularly|most) (keen on|interested in|excited about) {items}.
  - What (appeals to|attracts|tempts) me most is {items}.
  - I'd (really|definitely) (enjoy|appreciate) {items}.
  - "{Items} would be (a real highlight|perfect|just right) for me."
dislikes:
  - I'm not (very|really|that) (keen on|interested in) {items}.
  - I don't (much |really |)care for {items}.
  - (Honestly|To be honest|Frankly), I have no (use for|interest in) {items}.
  - I can't see myself (enjoying|getting much out of) {items}.
but_dislikes:
  - I'm not (so|as|very) (keen on|interested in) {items}, though.
  - (On the other hand|That said), I don't (much |really |)care for {items}.
  - But I have no (real |)(use for|interest in) {items}.
noted:
  - (That's|That is) (good|helpful|useful) to know.
  - Thanks for (telling me|letting me know).
  - (Noted|Understood|Got it), (thank you|thanks).
  - I'll (keep|bear) that in mind.

# Questions about a part
ask_part:
  - (Could|Can) you tell me (more |a bit more |)about {item}?
  - What (can you tell me|should I know) about {item}?
  - I'd like (to know more about|some details on) {item}(|, please).
  - "(One question|A quick question|Before I decide): what about {item}?"
  - I was wondering about {item}. (What can I expect|Do you have any details)?
ask_amenity:
  - What (exactly |)(do|would) I get with {item}?
  - (Could|Can) you (explain|describe|say more about) {item}?
  - I'm curious about {item}. What does that (involve|cover)?
  - What's (involved in|included in) {item}(|, exactly)?
  - Tell me (more|a bit more) about {item}(|, please).
ask_meaning: ["(Sorry, could|Could) you (explain that|spell that out) (for me|a little more)?", "What (exactly |)does that (cover|include)?"]
answering: ["", "(Of course|Certainly|Sure).", "(Good question|Glad you asked)."]
aspect:
  - "{Item}? (It's|That's) {fact}."
  - For {item}, you're looking at {fact}.
  - "{Item} will be {fact}."
  - "{Item} would be {fact}."
service:
  - (For|As for) {item}, (you get|we provide|you'll have) {fact}.
  - (When it comes to|As for) {item}, you can (expect|count on) {fact}.
  - "We take care of {item}: {fact}(|, all within the price)."
  - For {item}, (the package covers|we arrange) {fact}.
amenity:
  - With {item}, you (get|have) {fact}.
  - By {item} we mean {fact}.
  - "{Item} would give you {fact}."
  - If you (take|go for) {item}, you can (expect|look forward to) {fact}.
quoted: ["Here is what I have on {item}: {fact}", "(About|As for) {item}: {fact}"]
no_details: ["I'm afraid I have no (more|further) details on {item}.", "I don't have a (fuller|longer) description of {item}, I'm sorry."]
is_in: ["That's (already |)(in your package|part of the offer).", "(It's|That's) (already |)(covered by|included in) the price."]
is_extra: ["That's an optional extra.", "(It's|That's) not in the package (yet|at the moment), but it can be.", "That one is optional."]
thanks_for_answer: ["", "(Thanks|Thank you), that (helps|clears it up).", "(Good|Nice) to know.", "(I see|Right|Okay), (thanks|thank you).", "That's (clear|helpful), (thanks|thank you)."]

# Prices
traveler_ask_price:
  - How much (does it cost|is it|would it be)(| in total| altogether)?
  - What does the (whole|full) {trip} cost?
  - (Could|Can) you (tell me|give me) the (price|total cost)(|, please)?
  - What (price|sort of price) (am I|are we) looking at?
  - What would I (be paying|have to pay) for (it|all that)?
traveler_and_price: ["And how much (is it|does the package cost)?", "(Also|And), what's the (total |)price?", "I'd also like to know the (price|total cost)."]
traveler_ask_total:
  - What (would|does) the total come to(| now| then)?
  - Where does that (leave|put) the price?
  - How much (would it be|is it) (altogether|in total)(| now)?
agent_ask_price: &budget
  - What (budget|price|figure) (do|did) you have in mind?
  - (How much|What) were you (hoping|planning) to spend?
  - What price would (work for|suit) you?
agent_and_price: *budget
agent_ask_total: *budget
ask_item_price:
  - How much (do you charge|would I pay) for {item}?
  - What's the (price|cost) of {item}(| alone)?
  - (Could|Can) you tell me the (price|cost) of {item}?
item_price:
  - "{Item} would (cost|add) {price}."
  - (We charge|It's|You'd pay) {price} extra for {item}.
  - The price of {item} is {price}(| on top).
item_price_in: ["Of the total, {price} is for {item}.", "The price of {item} is {price}, (which is already counted|already in your total)."]
item_price_too: ["(It would|That would) (add|cost you) {price}.", "We charge {price} for it."]
item_price_in_too: ["It (accounts for|makes up) {price} of the total."]
item_free: ["There's no charge for {item}.", "We don't charge (extra|anything) for {item}."]
agent_total_at:
  - The (price|total|full price) is {price}.
  - (Altogether|In total|All in), (it comes to|it's|you're looking at) {price}.
  - The (whole|complete) {trip} (costs|comes to|is priced at) {price}.
  - (It's|That would be) {price} (in all|for everything|for the lot).
  - (We're offering it at|I can offer it for|It's yours for) {price}.
agent_total_would_at:
  - That would (bring|take) the (total|price) to {price}.
  - The (new |)total would (be|come to) {price}.
  - You'd (then |)(pay|be paying) {price}(| in all| altogether).
  - (That way|With that change), (it comes to|the price is) {price}.
agent_total_now_at:
  - That (brings|takes) (the|your) total to {price}.
  - (The|Your) (total|price) is now {price}.
  - (It|The package) now (comes to|stands at|costs) {price}.
  - (So|All in,) (we're at|you're looking at) {price}.
agent_total_back_at: ["(That puts us|We're) back at {price}.", "The (total|price) (stays at|goes back to) {price}(|, then).", "So it's {price}, as before."]
traveler_total_at: &pay ["I (could|can) pay {price}.", "(My budget is|I have in mind|I was thinking of) {price}.", "I'd (offer|pay) {price} for (that|it)."]
traveler_total_would_at: *pay
traveler_total_now_at: *pay
traveler_total_back_at: *pay

# Bargaining
traveler_too_far:
  - "{theirs} is (more than I planned to spend|over my budget|a bit steep for me|more than I expected)."
  - (Hmm|Oh|Well), that's (quite a lot|higher than I'd hoped|a stretch for me).
  - I (like|love) the {trip}, but {theirs} is (too much|out of my range|beyond me).
  - I'm afraid I can't (afford|manage|justify) {theirs}.
  - It (sounds|looks) (great|lovely|good), but I have to (watch what I spend|keep to a budget).
traveler_they_moved:
  - (Thanks|Thank you) for coming down, but {theirs} is still (too high|a stretch|more than I'd like).
  - That's (better|closer|a step in the right direction), (though|but) (we're not there yet|it's still a lot).
  - I appreciate the (discount|effort|gesture), but I can't (quite |)(manage|reach) {theirs}.
  - "{theirs} is still (above|over|beyond) what I (had in mind|planned to spend)."
  - We're getting (closer|somewhere), but that's still (too much|on the high side).
traveler_they_held:
  - I (understand|hear you|see your point), but {theirs} is (too much for me|still too high).
  - I was hoping (for a little more flexibility|you'd have some room to move).
  - You (drive a hard bargain|aren't making this easy).
agent_too_far:
  - I'm (afraid|sorry, but) {theirs} is (too low|below what I can accept|less than I can take).
  - I (understand|respect|appreciate) (your budget|that you have a budget), but I can't (do|go down to) {theirs}.
  - (Thank you|Thanks) for the offer, (though|but) {theirs} is (a little too low|not quite enough|out of reach) for us.
  - I wish I could (do|say yes to|agree to) {theirs}, but I can't.
  - I'd (like|love) to make this work for you, but that's (too low|too big a discount).
agent_they_moved:
  - (Thanks|Thank you) for (coming up|raising your offer), but I can't (quite |)(do|get to) {theirs}.
  - That's (closer|better|a step forward), (though|but) {theirs} is still (too low|a bit short).
  - I (appreciate|can see) that you're (stretching|making an effort|trying to meet me), but we're not there yet.
  - We're (getting closer|making progress), (though|but) I (still need|need) more than {theirs}.
agent_they_held:
  - I (understand|can see) that {theirs} is where you'd like to (be|stay).
  - I (hear you|do understand), but {theirs} (won't work for us|is too low for me).
  - I know (the budget is tight|the price matters to you).
bid_at:
  - (Could|Can) you do {price}(| instead)?
  - Would you (take|accept|consider) {price}?
  - (How|What) about {price}?
  - I was (hoping to pay|thinking of|aiming for) (about|around|something like) {price}.
  - Is there any (chance|way) you could (come down to|bring it down to) {price}?
  - (My budget is|I've set aside) {price}. (Can you work with that|Could you match that|Is that possible)?
raise_at:
  - I (could|can) (go up to|stretch to|come up to) {price}.
  - (Let me|I'll) (raise|increase) my offer to {price}.
  - What if I (paid|offered|went to) {price}?
  - Would {price} (work for you|be enough|do it)?
  - (Shall we say|Could we settle on|Can we meet at) {price}?
  - If I (cut back elsewhere|dip into my savings|push it a little), I can (do|manage) {price}.
counter_at:
  - I (can|could) (come down to|bring it down to|lower it to) {price}.
  - (How|What) about {price}(| instead)?
  - What I can (do|offer) is {price}. (How does that sound|Would that work|What do you think)?
  - (Let me|I'm willing to|I'm happy to) (offer you|drop the price to|reduce it to) {price}.
  - Would {price} (work for you|suit you|be manageable)?
  - (To meet you partway|As a gesture of goodwill|To help you out), I'll make it {price}.
firm_at:
  - The best I can (do|offer) (right now|at this point) is {price}.
  - I can (go|come down) to {price}, (but there isn't much room beyond that|and that's a fair price).
  - I'll (make it|reduce it to) {price}, which is (good value|a fair price) for (what you get|this {trip}).
  - (My price is|I can offer) {price}, and I (have to be firm on that|can't promise any better).
agent_hold_at:
  - I (have|need) to (stay|hold) at {price}.
  - The price (stays at|remains|has to stay at) {price}.
  - At {price}, (it's|this {trip} is) already (good|excellent|very fair) value.
  - I can't go (below|under|any lower than) {price} (for this package|as things stand).
  - "{price} is a fair price for (everything you get|what's included), and I'll (stand by it|keep to it)."
traveler_hold_at:
  - I (have|need) to (stay at|stick with|stick to) {price}.
  - My offer (is still|stays at|remains) {price}.
  - I (really |)can't go (above|beyond|higher than) {price}(| for this| right now).
  - "{price} is (as far as I can go|the most I want to spend|my limit) (for now|as things stand)."
agent_hold: ["I (can't move|have no room left) on the price(|, I'm afraid).", "The price (has to stay|stays) (as|where) it is."]
traveler_hold: ["I (can't|don't want to) go any higher.", "My offer (stands|stays as it is)."]
traveler_push: ["(Could|Can) you do (any|a little) better on the price?", "Is there any (room for a discount|flexibility on the price)?"]
agent_push: ["(Could|Can) you come up (a little|a bit)?", "I'd need a (somewhat |)higher offer(| than that)."]

# Changes to the amenities
agent_stalled:
  - (Perhaps|Maybe) we can (get closer|close the gap) (another way|by changing the package).
  - (Let's|We could) look at (the extras|what's included) instead of the price.
  - There (may be|is) another way to (lower the cost|bring the total down).
  - "(Here's|I have) (an idea|a suggestion)."
traveler_stalled: ["(Maybe|Perhaps) we (can|could) (change|adjust) the package instead.", "Let's (try something else|come at it another way).", "Let's leave the price (for a moment|aside for now).", ""]
other_way: ["", "Let's (leave|set) the price aside for a (moment|minute).", "(One more thought|Another thought) before we settle the price."]
traveler_propose_add:
  - (Could|Can) (we|you) add {new}(| to the package)?
  - I'd (like|love) to (add|include) {new}(| as well).
  - (Please|Go ahead and) (add|include) {new}. (That would make it for me|I'd hate to miss out).
  - Would it be possible to (add|include) {new}?
traveler_propose_remove:
  - (Could|Can) (we|you) (remove|drop|take out) {old}?
  - I don't (really |)need {old}, so (please take that out|let's leave that out).
  - I'd (like|prefer) to (skip|drop|leave out) {old}.
  - (Please|Let's) (remove|take out) {old}. (That's not for me|I wouldn't get much out of that).
traveler_propose_swap:
  - (Could|Can) (we|I) (swap|trade|exchange) {old} for {new}?
  - I'd (rather|prefer to) have {new} instead of {old}.
  - (Please|Let's) replace {old} with {new}.
  - What if we (dropped|took out) {old} and added {new}?
traveler_propose_instead: ["I'd (like|love) to add {new} instead.", "(Could|Can) we add {new} instead?"]
agent_propose_add:
  - (May I suggest|How about|Have you thought about) adding {new}?
  - I'd (recommend|suggest) adding {new}.
  - (I think you'd be glad|It might be worth your while) to add {new}.
  - (We|I) could (add|include) {new}(| as well).
agent_propose_remove:
  - (We|I) could (take out|remove|leave out) {old}(|, if you like).
  - (How about|What about|Would you consider) (dropping|leaving out) {old}?
  - One option is to (drop|remove|skip) {old}.
  - Could you (do|manage) without {old}?
agent_propose_swap:
  - (We|I) could (swap|exchange) {old} for {new}.
  - (How|What) about replacing {old} with {new}?
  - (Instead|In place) of {old}, I (can|could) offer {new}.
  - (Suppose|Say) we (drop|take out) {old} and add {new}.
agent_propose_instead:
  - (As an alternative|Instead), I (can|could) (offer|add) {new}.
  - (May I suggest|How about|Would you like) {new} instead?
  - You might (like|prefer) {new} instead.
selling: ["", "That's {fact}.", "(You'd get|That gives you|That means) {fact}."]
agent_confirm_add:
  - (Of course|Certainly|Gladly), I've added {new}.
  - (Good|Great|Excellent) choice(.|!) I'll (add|include) {new}.
  - (No problem|Sure), (I can add|I'm adding) {new}(| for you).
  - I've (now |)(added|included) {new}(| for you| as you wished).
agent_confirm_remove:
  - (Of course|Certainly|No problem), I've (removed|taken out) {old}.
  - (That's fine|Sure|Understood), we (can|will) (drop|leave out) {old}.
  - There's no point paying for what you won't use, so I'll (remove|take out) {old}.
  - I've (now |)(removed|taken out|dropped) {old}(| for you).
agent_confirm_swap:
  - (Of course|Certainly|No problem), I've (swapped|exchanged) {old} for {new}.
  - (That's easily done|Good idea). I'll replace {old} with {new}.
  - I've (taken out|removed) {old} and added {new}.
traveler_confirm_add: ["(Let's|Please) (add|include) {new}.", "I'd be (glad|happy) to (add|have) {new}."]
traveler_confirm_remove: ["I can (do|live) without {old}.", "(Go ahead and|Please) (remove|take out) {old}."]
traveler_confirm_swap: ["(Let's|Please) swap {old} for {new}.", "I'll (take|have) {new} instead of {old}."]
traveler_decline_add:
  - (No|Oh no), I'd (like|prefer) to keep {new}.
  - I'd rather (keep|hold on to) {new}(|, if you don't mind).
  - Please (keep|leave in) {new}. (That's|It's) (a big part of the appeal|one of the reasons I'm here).
traveler_decline_remove:
  - (No thanks|Thanks, but no), I don't (need|want) {old}.
  - (That's kind|Nice idea), but I'll (pass on|skip) {old}.
  - I'd rather (leave out|do without) {old}(|, thanks).
traveler_decline_swap:
  - (No thanks|Thanks, but no). I'd rather keep {new} and skip {old}.
  - I'd (still |)(prefer|like) to keep {new} instead of {old}.
  - (I'm not convinced|I don't think so). Let's keep {new} and leave out {old}.
agent_decline_add: ["I'm (afraid|sorry, but) we have to keep {new} in this offer."]
agent_decline_remove: ["I'm (afraid|sorry, but) I have to leave out {old} for now."]
agent_decline_swap: ["I'm (afraid|sorry, but) we have to keep {new} and leave out {old}."]
add_something: ["(Could|Shall) we add (something|another extra) to the package?"]
remove_something: ["(Could|Shall) we take (something|one of the extras) out?"]
traveler_consent: ["(Yes|Okay|All right), that's fine (with|by) me.", "(Sure|Yes), (go ahead with that|please do that).", "That (change |)(works for|suits) me."]
traveler_consent_add:
  - (Yes|Sure|Okay), (please add that|put that in|let's include that).
  - That sounds (lovely|great|like fun). (Go ahead and add it|Please put it in|I'd like that).
  - (Good|Nice|Great) (idea|suggestion), (I'd like that|let's add it).
  - (You've talked me into it|Why not). (Add it, please|Let's have it).
traveler_consent_remove:
  - (Yes|Sure|Okay|All right), (take that out|I can do without that|leave that out).
  - That's fine, I (won't|wouldn't) (really |)miss it.
  - (Fair enough|That makes sense). (Go ahead and remove it|Let's drop it).
  - I (can live with|don't mind) that (change|if it saves me money).
traveler_consent_swap:
  - (Yes|Sure|Okay), (let's make that swap|make that change|I'm happy with that change).
  - That (sounds like|seems) a (fair|good|sensible) (trade|swap). (Go ahead|Let's do that).
  - (Good|Nice) (idea|thinking), that (suits me|works for me)(| better| just as well).
  - I (don't mind|like) that (change|swap). (Please go ahead|Go for it).
agent_consent: ["(Yes, that|That) (can be arranged|is fine with me).", "I'm (happy|glad) to (do|arrange) that."]
consent_response:
  - (Great|Wonderful|Perfect|Very good), I've (made the change|updated the package|noted that).
  - (Thank you|Thanks) for confirming. (That's done|The change is made|It's all updated).
  - (Consider it done|Done|All set)(.|!)
  - (I'm glad|Glad) that (works for|suits) you. I've (updated|adjusted) (the|your) package.
  - (Thanks|Excellent), I'll (put that through|make that change) (now|right away).
understood: ["(Understood|Very well|All right|As you wish).", "(Not a|No) problem(| at all).", "That's (perfectly|quite) (fine|all right)."]

# Closing
traveler_accept_at:
  - (All right|Okay|Great), {price} (works for me|it is|is fine).
  - (It's a deal|You have a deal) at {price}(.|!)
  - I'll take it (for|at) {price}.
  - (I'm happy with|I can agree to|I accept) {price}.
  - "{price} (sounds|seems) (fair|reasonable), so I accept."
traveler_accept: ["(It's a deal|You have a deal|I'll take it)(.|!)", "(All right|Okay|Great), I accept(| your offer).", "That (works for me|sounds fair), (so it's a deal|and I accept)."]
agent_accept_at:
  - (All right|Very well|Okay), I (can accept|accept|agree to) {price}.
  - (You have|It's|We have) a deal at {price}(.|!)
  - "{price} (works for us|is acceptable|it is)."
  - I'm (happy|pleased|glad) to accept (your offer of |){price}.
accept_together_at:
  - I think {price} is fair to both of us, so let's (settle on it|shake on it|close there).
  - We've both (given a little|come a long way), so let's agree on {price}.
  - If {price} (suits you|works for you), it (suits me|works for me) too. Let's (close the deal|call it a deal).
  - (Thanks|Thank you) for meeting me partway. Let's (settle|close this) (at|on) {price}.
accept_together: ["We've both given a little, so let's (close the deal|shake on it)."]
agent_accept: ["(You have|It's|We have) a deal(.|!)", "I'm (happy|pleased|glad) to accept(| your offer)."]
traveler_next_step: ["", "(Let's|Please) (go ahead and |){book} it.", "(Thanks|Thank you) for (working with me|your patience|your help).", "I'm (really |)looking forward to it.", "(Please send me|I'll wait for) the (paperwork|confirmation)."]
agent_next_step: ["", "I'll (get|have) the {booking} ready(| for you).", "(Thanks|Thank you) for (working with me on this|your patience).", "I think that's (fair to|good for) both of us."]
agent_acknowledge_at:
  - (Wonderful|Excellent|Great)(.|!) Your {booking} is confirmed at {price}.
  - (Thank you|Thanks)! {Package} is yours for {price}.
  - (That's settled|We're all set), then, at {price}.
  - I'm (delighted|glad|pleased) we could agree on {price}.
agent_acknowledge:
  - (Wonderful|Excellent|Great)(.|!) Your {booking} is confirmed.
  - (Thank you|Thanks)! {Package} is (all |)yours.
  - I'm (delighted|glad|pleased) we (could agree|found a way|worked it out).
  - (That's settled|We're all set), then.
traveler_acknowledge_at: ["(Wonderful|Great|Perfect), (thank you|thanks)! {price} it is.", "I'm (so |)(glad|pleased) we could (agree|settle) on {price}.", "(Excellent|Lovely), that's settled at {price}(|, then)."]
traveler_acknowledge: ["(Wonderful|Great|Perfect), thank you(| so much)(.|!)", "I'm (so |)(glad|pleased) we (could agree|worked it out).", "(Excellent|Lovely), that's settled(|, then)."]
agent_enjoy:
  - I hope you (enjoy|love) (it|the {trip}).
  - (I'll send|You'll receive) the (details|paperwork|confirmation) (shortly|today|soon).
  - (Thank you for choosing us|It was a pleasure helping you)(.|!)
  - (Do|Please) get in touch if you (need anything else|have any questions).
traveler_enjoy: ["I (can't wait|look forward to it)(.|!)", "(You've been|That was) (very|really) helpful.", "(Please send|Just send) me the (details|confirmation).", ""]
traveler_reject:
  - I'm afraid (we're too far apart|it's still beyond my budget), so I'll have to (pass|decline).
  - (Unfortunately|Sadly), I can't make (that price|the numbers) work. I'll (look elsewhere|have to pass).
  - I've thought it over, and I (have to decline|must turn it down|will have to pass).
  - That's (still |simply |)more than I can (spend|afford), so (there's no deal|I'll walk away).
agent_reject:
  - I'm (sorry|afraid) I can't (sell|offer) {package} at that price, so I have to decline.
  - (Unfortunately|Regrettably), we're too far apart (to make a deal|to reach an agreement).
  - I've done (all|everything) I can, and I (have to|must) (decline|turn down) your offer.
parting: ["I (understand|quite understand), and I'm sorry we couldn't (agree|make it work).", "That's a (pity|shame), but I (understand|respect your decision).", "I'm sorry we couldn't (find a price that works|reach a deal) this time."]
traveler_goodbye: ["(Thanks|Thank you) (for your time|anyway|for trying).", "(Maybe|Perhaps) another time.", "I (do |)appreciate your (help|time)(|, though)."]
agent_goodbye: ["(Do|Please) (come back|get in touch) if (anything changes|your plans change).", "(Thank you|Thanks) for (your time|considering us).", "I hope we can help you (another time|in the future)."]

# Live play
recap: ["That's with {items}.", "That (includes|covers) {items}."]
recap_none: ["That's (with no extras|without any extras)."]
traveler_unsure: ["Sorry, I didn't (quite |)(follow|catch) that. What (total price|price) are you offering?", "(Could|Can) you put that another way?"]
agent_unsure:
  - Sorry, I didn't (quite |)(follow|catch) that. You can name a price, or ask me to add or remove an extra.
  - I'm not sure (I understood|what you mean). (Tell me|Let me know) a total price, or an extra you'd like to change.
  - (Could|Can) you put that another way? I can (talk about|help with) the price, the extras and what's included.
small_talk: ["(Sure|All right|Okay).", "(I see|Understood|Right)."]
back_to_business: ["(Let's|I'd rather we) (stick to|keep to|get back to) the {trip}(|, if you don't mind).", "I'm here to (talk about|help with) the {trip}."]
unknown_part: ["I'm (afraid|sorry,) (I don't have anything on that|that isn't something I have listed) for this package."]
not_optional: ["That (always comes with|is a fixed part of) the package, so I can't (change it|price it separately)."]
over_list: ["(There's no need|You don't need) to pay that much."]
as_it_is: ["That's (already |)how (it stands|I have it)."]
final: ["That's (really |)as low as I can go for these extras.", "That's my (final|last) price for the package as it stands.", "I have no room left (below|beyond) that."]
confirm: ["(Please press|Just press) “Confirm deal” to (close it|make it final).", "Press “Confirm deal” (when you're ready|and we're done)."]
your_turn: ["(What do you think|How does that sound|Would that suit you)?", "(Shall we go with that|Does that work for you)?"]
go_on: ["(Go on|Please go on), I'm listening.", "What would you like to do(| next)?", "(Take your time|No rush).", "Where (shall|should) we go from here?"]
