# The few-shot prompts for synthesis. Their three parts (task, summary, utterance) are adapted from
# "TRIP Negotiator"; every sentence is our own. A project changes them on its Shot bank page.
#
# Each step of a flow has a task, the sentences of its summary, and shots. A sentence of the summary
# is left out when the turn has nothing for its slot. A prompt shows a few of the shots that have
# the turn's slots, filled in from other packages.
greet_ask:
  title: Greet and ask about a package
  speaker: traveler
  task: Say hello and ask about the package. If you love or dislike something, say so.
  summary: ["Package: {package}.", "You love: {likes}.", "You dislike: {dislikes}."]
  shots:
    - Hi there! I came across the {package} package. Could you tell me more about it?
    - Good morning. I'm thinking of booking the {package} package, so what does it include?
    - Hello, what can you tell me about the {package} package?
    - Hey, the {package} package caught my eye. What would I be getting?
    - Good afternoon! I'm planning a trip and wondered what comes with the {package} package.
    - Hello! Could you walk me through the {package} package, please?
    - Hi, I'm curious about the {package} package. Can I have some details?
    - Hi! I love the sound of {likes}. Could you tell me about the {package} package?
    - Hello, what does the {package} package include? I'm really keen on {likes}.
    - Good morning! I'm looking at the {package} package, mostly because I'd enjoy {likes}. Can you tell me more?
    - Hey there. I'm excited about {likes}, so what else should I know about the {package} package?
    - Hello! Can I get some details on the {package} package? I would especially like {likes}.
    - Good afternoon. I'm a big fan of {likes}. What comes with the {package} package?
    - Hi, could you describe the {package} package? I don't care much for {dislikes}, by the way.
    - Hello! I'm not keen on {dislikes}, but what else does the {package} package offer?
    - Good morning. What is in the {package} package? I have little interest in {dislikes}.
    - Hi there, can you tell me about the {package} package? I love {likes}, but I'm not keen on {dislikes}.
    - Hello! I'd enjoy {likes}, though I don't care for {dislikes}. What does the {package} package include?
    - Hey, what comes with the {package} package? I'm excited about {likes} and not interested in {dislikes}.
ask:
  title: Ask what is included
  speaker: traveler
  task: Ask what the package includes.
  summary: ["Package: {package}.", "You love: {likes}.", "You dislike: {dislikes}."]
  shots:
    - What exactly is included in the {package} package?
    - Could you run through what comes with it?
    - Before we go further, which amenities would I be getting?
    - Can you remind me what the package covers at this point?
    - I'd like the full picture, so what does the trip include?
    - Which extras are part of the deal?
    - So what do I get with the {package} package, all in all?
    - I'm keen on {likes}. What does the package include right now?
    - What comes with it? I would really enjoy {likes}.
    - Could you list what is included? I love the idea of {likes}.
ask_price:
  title: Ask the price
  speaker: traveler
  task: Ask what the package costs in total.
  summary: ["Package: {package}."]
  shots:
    - That sounds lovely. How much does it cost?
    - And what is the total price for the {package} package?
    - Could you tell me what all of that comes to?
    - Nice. How much would I be paying altogether?
    - Let's talk money. What are you asking for the whole package?
    - Before I get too excited, what's the price?
    - Okay, so how much is the {package} package in total?
    - I like it so far. What would the trip cost me?
ask_about:
  title: Ask about one part
  speaker: traveler
  task: Ask the agent for details about one part of the trip.
  summary: ["Ask about: {about}."]
  shots:
    - Could you tell me a little more about {about}?
    - What should I expect from {about}?
    - I have a question about {about}. Can you give me the details?
    - Before I decide, would you explain {about} to me?
    - I'm curious about {about}. What does that involve?
    - One more thing, what can you tell me about {about}?
    - Can you describe {about}? I'd like to know what I'm getting.
    - I wasn't clear on {about}, so could you fill me in?
bid:
  title: Offer a lower price
  speaker: traveler
  task: The agent's price is too high for you. Offer to pay your own price.
  summary: ["You offer to pay: {price}."]
  shots:
    - That's more than I planned to spend. Could you do {price}?
    - Would you take {price} for the whole package?
    - It's a bit steep for me, but I could pay {price}.
    - I like the trip, though not the price. How about {price}?
    - My budget is tight, so my offer is {price}.
    - Hmm, that is still too high. I can offer {price}.
    - Is there any chance you could come down to {price}?
    - I was hoping for something closer to {price}. Does that work for you?
    - Let me suggest {price} instead, which suits my budget better.
    - I'd be ready to book at {price}. What do you say?
traveler_hold:
  title: Stay at the same offer
  speaker: traveler
  task: The agent wants more money. Politely refuse to raise your offer.
  summary: ["Your offer stays at: {price}."]
  shots:
    - I'm sorry, but I can't go above {price}.
    - My offer is still {price}. That is all I can afford.
    - I understand, but {price} really is my limit.
    - I have to stay at {price}, I'm afraid.
    - I've checked my budget again and I cannot pay more than {price}.
    - No, I'm sticking with {price} for now.
    - As much as I like the trip, {price} is as high as I can go.
    - I hear you, but my budget stops at {price}.
ask_add:
  title: Ask to add an amenity
  speaker: traveler
  task: Ask the agent to add an amenity that you like.
  summary: ["You want to add: {add}."]
  shots:
    - I'd love to have {add} as well. Could you add that?
    - Can we add {add}? That sounds like my kind of thing.
    - Please include {add} in my package, as I would really enjoy it.
    - I'm very keen on {add}, so could you put that in too?
    - Would it be possible to add {add} to the trip? I love the idea.
    - The trip would be even better with {add}. Can you include it?
    - I really like the sound of {add}. Please add it for me.
    - One thing I'm excited about is {add}. Could that be added?
ask_remove:
  title: Ask to remove an amenity
  speaker: traveler
  task: Ask the agent to remove an amenity that you do not want.
  summary: ["You want to remove: {remove}."]
  shots:
    - I don't need {remove}. Could you take that out?
    - Can we drop {remove}? That's not really my thing.
    - Please remove {remove} from my package, as I wouldn't use it.
    - I'm not keen on {remove}, so let's leave that out.
    - Would it be possible to remove {remove}? I have no interest in it.
    - Honestly, I can do without {remove}. Can you take it off?
    - I'd rather skip {remove}, since I wouldn't enjoy it.
    - I don't care for {remove}. Please drop it from the trip.
ask_swap:
  title: Ask to swap amenities
  speaker: traveler
  task: Ask the agent to swap an amenity that you do not want for one that you like.
  summary: ["You want to remove: {remove}.", "You want to add instead: {add}."]
  shots:
    - Could you swap {remove} for {add}? I'd enjoy that much more.
    - I don't need {remove}, but I'd love {add} instead.
    - Please remove {remove} and add {add}, which is more my thing.
    - Can we replace {remove} with {add}? That suits me better.
    - I'm not keen on {remove}. Would you add {add} in its place?
    - Let's drop {remove} and include {add}, if that's possible.
    - I'd rather skip {remove} and have {add}. Can you do that?
consent_yes:
  title: Agree to the agent's change
  speaker: traveler
  task: The agent has suggested a change to your package. Say yes to the change.
  summary: ["You say yes to the change.", "It removes: {remove}.", "It adds: {add}."]
  shots:
    - Yes, please go ahead with that change.
    - That's a good idea. Let's do it that way.
    - Sure, that change works for me.
    - Okay, I like your suggestion, so please update the package.
    - Yes, that makes sense to me. Thanks for thinking of it.
    - Sounds good, you can make that change.
    - All right, I'm happy to try it your way.
    - Yes, please add {add}.
    - Good idea, let's include {add}.
    - Sure, I'm happy to have {add} added.
    - Okay, go ahead and put {add} in. I like that.
    - Yes, please remove {remove}.
    - That's fine, I can do without {remove}.
    - Sure, go ahead and drop {remove}.
    - Good idea. Let's take {remove} out.
    - Yes, let's swap {remove} for {add}.
    - Sure, please drop {remove} and add {add}.
    - Good idea, go ahead and replace {remove} with {add}.
    - That works for me. Remove {remove} and include {add}.
consent_no:
  title: Decline the agent's change
  speaker: traveler
  task: The agent has suggested a change to your package. Say no to the change.
  summary: ["You say no to the change.", "You want to keep: {add}.", "You do not want: {remove}."]
  shots:
    - No, thanks. I'd rather keep the package as it is.
    - I'll pass on that change, but thanks for the idea.
    - That doesn't suit me, so please leave things as they were.
    - No, I don't think that change is for me.
    - Thanks, but I prefer the package the way it was.
    - I'd rather not change anything, if you don't mind.
    - Not this time. Let's stick with what we had.
    - No, thanks. I don't need {remove}.
    - I'll pass, since I'm not keen on {remove}.
    - Thanks, but no. Please leave {remove} out.
    - No, I wouldn't enjoy {remove}, so let's skip that.
    - No, I'd like to keep {add}.
    - I'd rather not. Please keep {add} in the package.
    - Thanks, but no, I really want {add}.
    - No, thanks. I'm looking forward to {add}.
    - No, I'd rather keep {add}. I don't need {remove}.
    - I'll pass. Please keep {add} and skip {remove}.
    - No, thanks. I don't want {remove}, and I really like {add}.
traveler_accept:
  title: Accept the agent's price
  speaker: traveler
  task: You are happy with the agent's price. Accept it.
  summary: ["You accept the price of: {price}."]
  shots:
    - All right, {price} works for me. Let's book it.
    - That's fair. I accept {price}.
    - You have a deal at {price}, thank you!
    - Okay, I'm happy to pay {price} for this trip.
    - Great, I'll take it for {price}.
    - I can agree to {price}. Please go ahead with the booking.
    - "{price} sounds good to me, so it's a deal."
    - Yes, let's settle on {price}. I can't wait to go!
traveler_reject:
  title: Walk away
  speaker: traveler
  task: The price is still too high. Politely say that you will not book, and end the talk.
  summary: ["You will not book the {package} package."]
  shots:
    - I'm sorry, but it's still too expensive, so I won't be booking.
    - Thanks for your time, but I'll have to pass on this trip.
    - We are too far apart, I'm afraid. I'll look elsewhere.
    - Unfortunately I can't afford the {package} package, so I must decline.
    - That is beyond my budget. I have to say no, but thank you anyway.
    - I don't think we can reach a deal, so I'm going to walk away.
    - Sadly the price doesn't work for me. I'll leave it there.
traveler_acknowledge:
  title: Thank the agent for the deal
  speaker: traveler
  task: The agent has accepted your offer. Thank them.
  summary: ["You have booked the {package} package.", "You pay: {price}."]
  shots:
    - Wonderful, thank you so much for your help!
    - That's great news. Thanks for working with me on this.
    - Thank you! I'm really looking forward to the {package} package.
    - Perfect, I'm glad we could agree. Thanks again.
    - Brilliant, I appreciate your patience. I can't wait to go!
    - Many thanks, it was a pleasure to sort this out with you.
    - Excellent! Thanks for making the trip possible for me.
    - Thank you! I'm glad we agreed on {price}.
    - Wonderful, {price} it is. Thanks for your help.
    - Great, thanks. I'm happy to pay {price}.
traveler_farewell:
  title: Say goodbye without a deal
  speaker: traveler
  task: The agent has turned down your offer, and there is no deal. Say goodbye politely.
  summary: ["There is no deal on the {package} package."]
  shots:
    - That's a pity, but I understand. Thanks for your time.
    - I'm sorry we couldn't agree. Goodbye, and thank you anyway.
    - Understood. I'll look elsewhere, but I appreciate your help.
    - Too bad it didn't work out. Maybe another time.
    - Oh well, no hard feelings. Thanks for trying, and take care.
    - What a shame. I understand, so I'll say goodbye for now.
greet_inform:
  title: Greet and describe the package
  speaker: agent
  task: Say hello and tell the traveler what the package includes. Name everything in the list.
  summary: ["Package: {package}.", "Includes: {about}.", "Price: {price}."]
  shots:
    - Hello, and welcome! The {package} package comes with {about}.
    - Hi, thanks for getting in touch. You get {about} with the {package} package.
    - Good to hear from you! Our {package} package includes {about}.
    - Hello! I'd be glad to help. This trip covers {about}.
    - Welcome! With the {package} package you can enjoy {about}.
    - Hi there, good choice. We include {about} in this one.
    - Hello, and welcome! The {package} package comes with {about}, and it costs {price}.
    - Hi, thanks for asking. For {price} you get {about}.
    - Good to hear from you! Our {package} package includes {about}. The price is {price}.
    - Hello! This trip covers {about}, for a total of {price}.
    - Welcome! The {package} package is {price}, and you can enjoy {about}.
    - Hi there, good choice. We include {about}, all for {price}.
inform:
  title: Say what is included
  speaker: agent
  task: Tell the traveler what the package includes. Name everything in the list.
  summary: ["Includes: {about}.", "Price: {price}."]
  shots:
    - Of course. The package includes {about}.
    - As it stands, you get {about}.
    - Your trip currently comes with {about}.
    - Happy to help! We have {about} in the deal.
    - Right now it covers {about}, so there is plenty to enjoy.
    - You would have {about} as part of the trip.
    - The package includes {about}, and it costs {price}.
    - For {price} you get {about}.
    - Your trip comes with {about}, for a total of {price}.
    - Certainly. It covers {about}. The price is {price}.
tell_price:
  title: Tell the price
  speaker: agent
  task: The traveler has asked what the package costs. Tell them the price.
  summary: ["Package: {package}.", "Price: {price}."]
  shots:
    - The {package} package comes to {price} in total.
    - Altogether it would be {price}.
    - Our price for this trip is {price}. How does that sound?
    - You would pay {price} for the whole package.
    - Of course. As it stands, the total is {price}.
    - It costs {price}, which I think is good value.
    - We are asking {price} for the {package} package.
    - Thanks for asking. I can book it for you at {price}.
explain:
  title: Explain one part
  speaker: agent
  task: Answer the traveler's question about one part of the trip. Use only the fact that is given.
  summary: ["Question about: {about}.", "Fact: {fact}."]
  shots:
    - Of course. For {about}, you can expect {fact}.
    - "Good question! Here is what we mean by {about}: {fact}."
    - As for {about}, we are talking about {fact}.
    - Happy to explain {about}. It's {fact}.
    - When it comes to {about}, think of {fact}. I hope that helps.
    - Thanks for asking about {about}. That would be {fact}.
    - Certainly, by {about} we mean {fact}.
    - Regarding {about}, the plan is {fact}.
counter:
  title: Come down in price
  speaker: agent
  task: The traveler's offer is too low. Offer them your new, lower price.
  summary: ["Your new price: {price}."]
  shots:
    - I can't go that low, but I could come down to {price}.
    - Thanks for the offer. How about {price} instead?
    - That's a little low for us. I can offer you the package for {price}.
    - I understand your budget, so let me lower the price to {price}.
    - I'd like to make this work. Would {price} suit you?
    - We can't quite match that, though {price} is possible.
    - Let me move toward you and bring it down to {price}.
    - I appreciate the offer, but I would need {price}. What do you think?
    - To help you out, I can reduce the total to {price}.
    - We're getting closer. My new price is {price}.
agent_hold:
  title: Stay at the same price
  speaker: agent
  task: The traveler wants to pay less. Politely refuse to lower your price.
  summary: ["Your price stays at: {price}."]
  shots:
    - I'm sorry, but I can't go below {price}.
    - The price is still {price}, which is fair for all that you get.
    - I understand, but {price} is the best I can do.
    - I have to stay at {price}, I'm afraid.
    - Unfortunately there is no room to move. It remains {price}.
    - I wish I could help, but we are firm at {price}.
    - This trip is worth it, so I must hold the price at {price}.
    - I hear you, but I cannot take less than {price}.
add:
  title: Add an amenity as asked
  speaker: agent
  task: The traveler asked to add an amenity. Say that you have added it, and give the new total.
  summary: ["Added: {add}.", "New total: {price}."]
  shots:
    - Of course! I've added {add}, and the total is now {price}.
    - Good choice. With {add} included, the package comes to {price}.
    - Certainly, adding {add} brings the price to {price}.
    - I'm happy to include {add} for you. That makes it {price} altogether.
    - No problem, your new total with {add} is {price}.
    - Sure, I have put {add} in your package, so it now costs {price} in all.
    - Done. Your trip now includes {add}, for a total of {price}.
remove:
  title: Remove an amenity as asked
  speaker: agent
  task: The traveler asked to remove an amenity. Say that you have removed it, and give the new total.
  summary: ["Removed: {remove}.", "New total: {price}."]
  shots:
    - Of course. I've removed {remove}, and the total is now {price}.
    - Understood. Without {remove}, the package comes to {price}.
    - Certainly, dropping {remove} brings the price down to {price}.
    - I'm happy to take {remove} out for you. That makes it {price} altogether.
    - No problem, your new total without {remove} is {price}.
    - Sure, I have taken {remove} off your package, so it now costs {price} in all.
    - Done. Your trip no longer includes {remove}, which leaves a total of {price}.
swap:
  title: Swap amenities as asked
  speaker: agent
  task: The traveler asked to swap two amenities. Say that you have done it, and give the new total.
  summary: ["Removed: {remove}.", "Added: {add}.", "New total: {price}."]
  shots:
    - Of course. I've swapped {remove} for {add}, and the total is now {price}.
    - Done! I removed {remove} and added {add}, so the package comes to {price}.
    - Certainly, replacing {remove} with {add} brings the price to {price}.
    - No problem. Without {remove} and with {add}, your new total is {price}.
    - I'm happy to drop {remove} and include {add}. That makes it {price} altogether.
    - Sure, I have replaced {remove} with {add} for you. The trip now costs {price}.
propose_add:
  title: Suggest adding an amenity
  speaker: agent
  task: Suggest adding an amenity, give the total that it would come to, and ask if they agree.
  summary: ["You suggest adding: {add}.", "The total would be: {price}."]
  shots:
    - What if I added {add}? The total would be {price}.
    - I could include {add} for a total of {price}. Would you like that?
    - May I suggest adding {add}? The package would then come to {price}.
    - Here's an idea. With {add}, the whole trip would be {price}. Shall I add it?
    - You might enjoy {add}. Should I put that in, for {price} altogether?
    - How about we add {add} and make the total {price}?
    - I'd recommend including {add}, which brings the price to {price}. What do you think?
propose_remove:
  title: Suggest removing an amenity
  speaker: agent
  task: Suggest removing an amenity, give the total that it would come to, and ask if they agree.
  summary: ["You suggest removing: {remove}.", "The total would be: {price}."]
  shots:
    - What if we removed {remove}? The total would be {price}.
    - I could take out {remove} for a total of {price}. Would you like that?
    - May I suggest dropping {remove}? The package would then come to {price}.
    - Here's an idea. Without {remove}, the whole trip would be {price}. Shall I remove it?
    - To save you money, should I leave out {remove}? That makes it {price} altogether.
    - How about we skip {remove} and bring the total down to {price}?
    - One option is to drop {remove}, which lowers the price to {price}. What do you think?
propose_swap:
  title: Suggest swapping amenities
  speaker: agent
  task: Suggest swapping two amenities, give the total that it would come to, and ask if they agree.
  summary: ["You suggest removing: {remove}.", "And adding: {add}.", "The total would be: {price}."]
  shots:
    - What if we swapped {remove} for {add}? The total would be {price}.
    - I could remove {remove} and add {add}, for a total of {price}. Would you like that?
    - May I suggest replacing {remove} with {add}? The package would then come to {price}.
    - Here's an idea. Drop {remove}, include {add}, and the trip is {price}. Shall I do that?
    - How about we replace {remove} with {add} and make the total {price}?
    - One option is to swap {remove} for {add}, which brings the price to {price}. What do you think?
confirm_yes:
  title: Confirm an agreed change
  speaker: agent
  task: The traveler agreed to your change. Confirm that it is made, and give the total.
  summary: ["The change is made.", "Removed: {remove}.", "Added: {add}.", "Total: {price}."]
  shots:
    - Great, I've made the change. Your total is now {price}.
    - Thanks for confirming! The updated package comes to {price}.
    - Consider it done. That puts the price at {price}.
    - Perfect, your package has been updated and now costs {price}.
    - I'm glad you like the idea. With that change, we are at {price}.
    - All set, so the new total is {price}.
    - Great, I've added {add}. Your total is now {price}.
    - Thanks for confirming! With {add}, the package comes to {price}.
    - Consider it done. Your trip now includes {add} and costs {price}.
    - Great, I've removed {remove}. Your total is now {price}.
    - Thanks for confirming! Without {remove}, the package comes to {price}.
    - Consider it done. Dropping {remove} puts the price at {price}.
    - Great, I've swapped {remove} for {add}. Your total is now {price}.
    - Thanks for confirming! I removed {remove} and added {add}, so it comes to {price}.
    - Consider it done. Replacing {remove} with {add} puts the price at {price}.
confirm_no:
  title: Confirm that nothing changes
  speaker: agent
  task: The traveler said no to your change. Confirm that nothing changes, and give the total.
  summary: ["Nothing changes.", "The total stays at: {price}."]
  shots:
    - No problem, we'll leave it as it was. The total stays at {price}.
    - Understood. Nothing changes, so the price is still {price}.
    - That's fine! I'll keep your package the same, at {price}.
    - Of course, it was only an idea. We remain at {price}.
    - Fair enough. Your trip is unchanged and still costs {price}.
    - All right, I won't change a thing. That keeps it at {price}.
agent_accept:
  title: Accept the traveler's offer
  speaker: agent
  task: The traveler's offer is good enough. Accept it.
  summary: ["You accept their offer of: {price}."]
  shots:
    - All right, {price} works for us. You have a deal.
    - That's fair. I accept your offer of {price}.
    - I'm happy to agree to {price}. Let me book that for you.
    - It's a deal! The package is yours for {price}.
    - Okay, we can accept {price} for this trip.
    - Good news, {price} is fine with us, so let's close the deal.
    - Yes, let's settle on {price}. Thank you for your patience.
    - Agreed. I'll confirm your booking at {price}.
agent_reject:
  title: Turn the traveler down
  speaker: agent
  task: The traveler's offer is still too low. Politely say that there is no deal, and end the talk.
  summary: ["You cannot sell the {package} package so cheaply."]
  shots:
    - I'm sorry, but that is too low for us, so I have to decline.
    - Unfortunately we can't sell the {package} package at that price.
    - We are too far apart, I'm afraid. I can't make a deal today.
    - Thank you for your interest, but I must turn down your offer.
    - I wish I could help, but that doesn't cover our costs. We'll have to leave it there.
    - Sadly I cannot accept that, and I don't see a way to agree.
agent_acknowledge:
  title: Thank the traveler for the deal
  speaker: agent
  task: The traveler has accepted your price. Thank them and confirm the booking.
  summary: ["They have booked the {package} package.", "They pay: {price}."]
  shots:
    - Wonderful, your booking is confirmed. Thank you for choosing us!
    - Thank you! I hope you enjoy the {package} package.
    - Excellent, I'm glad we could agree. Have a great trip!
    - It was a pleasure working with you. Thanks, and safe travels.
    - That's great news, thank you. I'll get the booking ready for you.
    - Many thanks! You're all set for the {package} package.
    - Perfect, it's booked. We appreciate your business.
    - Wonderful, your booking is confirmed at {price}. Thank you for choosing us!
    - Thank you! The {package} package is yours for {price}.
    - Excellent, I'm glad we agreed on {price}. Have a great trip!
    - Many thanks. You're all set, at a total of {price}.
agent_farewell:
  title: Say goodbye without a deal
  speaker: agent
  task: The traveler has decided not to book. Say goodbye politely.
  summary: ["There is no deal on the {package} package."]
  shots:
    - I understand, and I'm sorry we couldn't agree. Thanks for your time.
    - That's a pity. Do get in touch if you change your mind.
    - No problem at all. I hope we can help you another time.
    - Sorry it didn't work out. Thank you for considering the {package} package.
    - Understood. Take care, and good luck with your plans.
    - What a shame, but I respect your decision. Goodbye for now.
