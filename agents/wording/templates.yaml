# The sentences of the template realiser. Edit them freely, and keep five or more under each key.
#
# Each must suit either role in any domain, and none may claim that the speaker is a person.
#   {terms}    one or more terms:  "a salary of 90,000 USD and a leased car"
#   {issues}   one or more issues: "the salary and the working hours"
#   {given}    what the speaker gives in a trade
#   {options}  the values that an issue can take
# A slot may be singular or plural, so never make it the subject of a verb.

greet:
  - Hello! I hope we can find terms that suit us both.
  - Hi, thanks for joining. Let's work out a deal.
  - Hello, and thanks for your time. Let's go through the terms.
  - Hi there! Let's see what we can agree on.
  - Hello! I'm glad we can talk this through.
greet_again:
  - Hello!
  - Hi!
  - Hi there!
  - Hello to you too!
  - Hi, good to have you here.
thanks:
  - Great.
  - Good, that's settled.
  - Thank you.
  - Excellent.
  - Glad we agree.
  - Good, we're getting somewhere.
  - Perfect.
go_on:
  - Go on, I'm listening.
  - Please go on.
  - I see. Tell me more.
  - I'm listening.
  - Go ahead.
quit:
  - I don't think we can reach a deal, so I'd like to stop here.
  - I'm afraid this isn't going to work out. Goodbye.
  - I think we should end the talks here.
  - We seem too far apart, so I'm going to leave it there.
  - Thank you for your time, but I'd rather stop now.

offer:
  - How about {terms}?
  - I propose {terms}.
  - What would you say to {terms}?
  - Could we agree on {terms}?
  - I have {terms} in mind.
  - I suggest {terms}.
  - Would you go for {terms}?
offer_next:
  - Next, how about {terms}?
  - Moving on, I propose {terms}.
  - On another point, would you agree to {terms}?
  - Now, what would you say to {terms}?
  - I'd also like to suggest {terms}.
  - "Here's my next proposal: {terms}."
  - Can we also settle on {terms}?
offer_counter:
  - How about {terms} instead?
  - My counter-offer is {terms}.
  - Could we make it {terms}?
  - I was thinking more of {terms}.
  - I'd rather go with {terms}.
  - Would you consider {terms}?
offer_concede:
  - "I can move a little: how about {terms}?"
  - As a compromise, I could do {terms}.
  - "Let me come your way: {terms}. Would that work?"
  - I'm willing to settle for {terms}.
  - What if we said {terms}?
  - I could live with {terms}. Could you?
offer_insist:
  - I'd like to stay with {terms}.
  - I still think we should go with {terms}.
  - Please think again about {terms}.
  - This point matters to me, so I'm holding to {terms}.
  - For now, my proposal remains {terms}.
  - I really would like us to agree on {terms}.
offer_again:
  - I'm still proposing {terms}. What do you think?
  - Can we come back to my proposal of {terms}?
  - My offer of {terms} stands. Does that work for you?
  - I suggested {terms}. Could you agree to that?
  - How do you feel about {terms}?
offer_remind:
  - I proposed {terms}. Do you accept, or would you like something else?
  - My offer is {terms}. You can say yes or no, or make your own.
  - Would you agree to {terms}? If not, tell me what you'd prefer.
  - I'm suggesting {terms}. Is that a yes, or do you have another idea?
  - Can you accept {terms}? Feel free to propose something different.
offer_keep:
  - Can we keep {terms}?
  - Let's stay with {terms}, all right?
  - I'd like to stick to {terms}. Agreed?
  - Shall we leave it at {terms}?
  - Could we go back to {terms}?
offer_yield:
  - "All right, let's do it your way: {terms}. Agreed?"
  - I've thought it over, and I can accept {terms} after all. Is that a deal?
  - You asked for {terms}, and I'm now ready to agree. Shall we?
  - Very well, I'll go with your idea of {terms}. OK?
  - To get this done, I'll give way and say {terms}. Do we agree?
trade:
  - If you give me {terms}, I can agree to {given}.
  - I could accept {given}, but only with {terms}. Deal?
  - "Let's trade: you agree to {terms}, and I'll agree to {given}."
  - I'll go along with {given} if we also settle on {terms}. What do you say?
  - In return for {terms}, I'd accept {given}. Is that fair?
  - Say yes to {terms}, and I'll say yes to {given}.
trade_reopen:
  - I could accept {given} if we go back and change to {terms}. Would you?
  - "Here's a way out: we switch to {terms}, and I agree to {given}."
  - To accept {given}, I'd need to reopen one point and have {terms}. Deal?
  - If we revisit what we agreed and make it {terms}, I can agree to {given}.
  - What if we change one earlier point to {terms}? Then I'd accept {given}.

accept:
  - I accept {terms}.
  - All right, I agree to {terms}.
  - I'm happy with {terms}.
  - OK, let's go with {terms}.
  - I can work with {terms}.
  - "Agreed: {terms}."
  - Fine, we'll say {terms}.
accept_again:
  - Fine, we'll keep {terms}.
  - All right, we stay with {terms}.
  - OK, let's leave it at {terms}.
  - Then we'll stick to {terms}, as before.
  - Very well, we're back to {terms}.
as_promised:
  - Then I accept {terms}, as promised.
  - Thank you. In return, I agree to {terms}.
  - Good, and for my part I accept {terms}.
  - A deal's a deal, so I agree to {terms}.
  - In that case, I'm happy with {terms}.
accept_issue:
  - I accept your offer on {issues}.
  - I agree with you on {issues}.
  - Your proposal for {issues} works for me.
  - I'm fine with what you suggest for {issues}.
  - On {issues}, we have a deal.
accept_all:
  - I accept.
  - That works for me.
  - Agreed.
  - Yes, I'm happy with that.
  - All right, let's do that.
accept_rest:
  - I accept your offer, with the following details.
  - On the whole, I agree.
  - In general that works for me.
  - Broadly, I'm happy with that.
  - I'll say yes to the rest, but let me be specific.

reject:
  - I can't accept {terms}.
  - I'm afraid I can't agree to {terms}.
  - Sorry, I can't go along with {terms}.
  - I'm not ready to agree to {terms}.
  - I don't think I can work with {terms}.
  - Unfortunately, I can't say yes to {terms}.
reject_issue:
  - I can't accept your offer on {issues}.
  - I don't agree with you on {issues}.
  - I'm not happy with your proposal for {issues}.
  - I can't go along with what you suggest for {issues}.
  - We don't have a deal on {issues} yet.
reject_all:
  - I can't accept that.
  - Sorry, that doesn't work for me.
  - I'm afraid I have to say no.
  - No, I can't agree to that.
  - That's not something I can accept.
  - I'm not ready to agree to that.
  - That would be hard for me.
reject_others:
  - I can't accept the rest, though.
  - But the rest doesn't work for me.
  - I'm afraid I can't say yes to the rest.
  - I can't go along with the rest, though.
  - On the rest, I have to disagree.
reject_rest:
  - I can't accept your offer as a whole.
  - Taken together, that doesn't work for me.
  - I have to say no to the package as it stands.
  - I can't agree to all of that.
  - As a whole, that's not something I can accept.

query:
  - Would you be open to {terms}?
  - Just so I know, could you live with {terms}?
  - What's your view on {terms}?
  - Out of interest, would you consider {terms}?
  - Where do you stand on {terms}?
query_issue:
  - What do you have in mind for {issues}?
  - What would you propose for {issues}?
  - What would suit you for {issues}?
  - Where do you stand on {issues}?
  - What's your offer on {issues}?
query_all:
  - What do you propose?
  - What would you suggest?
  - What else could you offer?
  - What do you have in mind?
  - What would work for you?
options:
  - It can be {options}.
  - We can choose {options}.
  - You can pick {options}.
  - It has to be {options}.
  - The choice is {options}.
choose:
  - Which would you like?
  - What would you pick?
  - Which do you propose?
  - What would suit you?
  - What's your offer?

confirm:
  - Good, we agree on {terms}.
  - So we have {terms}.
  - I'm glad we've settled on {terms}.
  - We're agreed on {terms}, then.
  - That gives us {terms}.
recall:
  - We've already agreed on {terms}.
  - We settled on {terms} earlier.
  - "That's agreed: {terms}."
  - As things stand, we have {terms}.
  - We both said yes to {terms}.
noted:
  - I've noted your offer of {terms}, and I'll come back to it.
  - You suggest {terms}; let me answer once we've seen the other points.
  - Let me think about {terms} while we cover the rest.
  - I'll keep {terms} in mind and answer shortly.
  - Let's leave {terms} on the table for a moment.
  - I hear you on {terms}, and I'll get back to that.

rephrase:
  - Sorry, I didn't quite get that. Could you say it in other words?
  - Could you put that another way, please?
  - I want to be sure I understand. Can you rephrase that?
  - Would you mind saying that again in different words?
  - I'm not sure I followed. How else would you put it?
  - Just to be safe, could you word that differently?
rephrase_plainer:
  - Could you say that more simply, in different words?
  - Can you rephrase that as plainly as you can?
  - What's another way to say that, in just a few words?
  - Could you spell that out for me in other words?
  - How else would you say that, put simply?
rephrase_check:
  - I think I follow, but could you confirm it in other words?
  - So that my notes are right, could you put that another way?
  - Before I answer, would you rephrase that for me?
  - This matters, so let me check. Can you say it in different words?
  - I'd hate to get this wrong. How else would you say it?
yes_or_no:
  - Yes or no?
  - Is that a yes or a no?
  - A simple yes or no will do.
  - Just tell me yes or no.
  - Can I have a yes or a no on that?
vague:
  - I have something in mind for {issues}, and I think it's fair.
  - On {issues}, I have something in mind that could suit us both.
  - I've a rough idea about {issues}, nothing unusual.
  - For {issues}, I have something in mind, within reason.
  - As for {issues}, I've a rough idea of what I'd like.
restated:
  - To recap, we have {terms}, among other things. Where does that leave us?
  - "Let me recap part of it: {terms}. What have I left out?"
  - A quick recap. I have {terms} written down, and I'm less sure of the rest.
  - If I recap, I get as far as {terms}. What else is there?
  - "My recap begins with {terms}. Is anything unclear?"
unsure:
  - Sorry, I'm not sure what you mean.
  - I don't want to misread you.
  - I didn't quite follow that.
  - I'd rather check than guess.
  - Sorry, that wasn't clear to me.
unclear:
  - Sorry, I couldn't match that to our options for {issues}.
  - I don't see that among the choices for {issues}.
  - I'm afraid we only have certain options for {issues}.
  - I couldn't tell which option you mean for {issues}.
  - We have to keep to the listed options for {issues}.
reason:
  - Because it makes a real difference to me.
  - Fair question. It counts toward whether the whole deal is worth it for me.
  - I've weighed my options, and it matters to me.
  - It's one of the things that make this deal worthwhile for me.
  - I'm looking at the deal as a whole, and that is part of what I need.
small_talk:
  - I see. Let's get back to the terms.
  - I'm not sure how to answer that, so let me return to the deal.
  - Let's keep the deal moving.
  - I didn't catch an offer or an answer there.
  - Let me bring us back to the terms.
  - Let's pick up where we left off.
what_to_change:
  - I thought we had agreed on everything, but we can still change a term.
  - If something isn't right, name the term and we can reopen it.
  - Nothing is final until you sign, so tell me if a term should change.
  - We can still change any of the terms before you sign.
  - If you're happy, just sign. If not, I'm open to a change.

reopened:
  - We had already settled that.
  - I thought we had a deal on that point.
  - I'd prefer not to reopen that.
  - We did agree on this earlier.
  - That goes back on what we agreed.
limit:
  - I have no more room on this.
  - I've gone as far as I can.
  - This really is my limit.
  - Any further and the deal isn't worth it for me.
  - I can't give any more here.
set_aside:
  - Let's come back to {issues} later.
  - We seem stuck on {issues}, so let's try something else.
  - Let's set {issues} aside for now.
  - We can return to {issues} in a moment.
  - Perhaps we'll find {issues} easier once the rest is done.
your_turn:
  - I'd like to find something we can both accept.
  - Help me find a way forward.
  - Let's try it from your side.
  - I'm open to ideas.
  - Let me hear from you, then.
too_little:
  - Adding it all up, I can't sign this as it stands.
  - Taken together, these terms are too little for me.
  - I've looked at the whole deal, and I need a change.
  - I'm sorry, but the package as a whole falls short for me.
  - I can't make the total work without a change.
before_signing:
  - Before I sign, there's still something to settle.
  - I'm not quite ready to sign.
  - We're close, but I need one more thing before signing.
  - I can't sign just yet.
  - Let's settle what's still open before I sign.
last_concession:
  - Before you go, let me try once more.
  - I'd be sorry to end without a deal.
  - Please don't leave just yet.
  - Wait, I think we can still make this work.
  - I'd much rather we found an agreement.
free_to_leave:
  - If we can't agree, you can end the game with the Walk away button.
  - If you'd rather stop, press Walk away, but I hope you'll stay.
  - You're free to press Walk away, though I'd prefer a deal.
  - The Walk away button ends the talks, if that's what you want.
  - Should you want to stop without a deal, use the Walk away button.

summary:
  - "So we have a deal: {terms}."
  - "To sum up: {terms}."
  - "That covers everything: {terms}."
  - "Here is our agreement: {terms}."
  - "We're all set, with {terms}."
sign:
  - I'm signing now. Press Sign to make it final.
  - I'll sign; once you press Sign too, we're done.
  - You have my signature. Please press Sign to finish.
  - I'm happy to sign. Press Sign when you're ready.
  - I'm signing, so all that's left is for you to press Sign.
sign_too:
  - I'm signing too. Thank you!
  - You have my signature as well. Thanks!
  - I'm glad to sign. Thanks for working this out with me.
  - Signed. It was good doing business with you.
  - I'll add my signature, and we're done. Thank you!
signed:
  - I've signed already. Press Sign to finish.
  - Everything is agreed, so all that's left is your signature.
  - We're done on my side. Just press Sign.
  - My signature is on it. Press Sign whenever you're ready.
  - The deal only needs you to press Sign.
