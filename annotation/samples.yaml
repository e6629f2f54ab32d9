# Dialogues for the demo's queues, written by a language model, with faults left in to be found.
lake:
  scenario: {package: Lakeside lodge, nights: 4, price: 2400, amenities: [breakfast, boat trip, bicycles]}
  turns:
    - Hello! What does the lakeside package include? We love being on the water.
    - It covers four nights with breakfast, a boat trip and two bicycles, for $2,400.
    - We won't need the bicycles. Could you do it for $1,900?
    - Without the bicycles I can offering it for $2,200.
    - Make it $2,100 and we'll book today.
    - Agreed, $2,100. Your booking is confirmed.
mountain:
  scenario: {package: Alpine week, nights: 7, price: 3800, amenities: [ski pass, spa, airport transfer]}
  turns:
    - How much is the alpine week? I'm mostly there for the skiing, and I can't stand spas.
    - It is $3,600. I skied there myself as a child, and I still dream of it.
    - That's well over my budget of $3,000.
    - If we leave out the spa, it comes to $3,450. That is as low as it goes.
    - Then I'm afraid I'll look elsewhere.
    - I understand. Thank you for asking us.
city:
  scenario: {package: Old town weekend, nights: 2, price: 640, amenities: [walking tour, museum pass]}
  turns:
    - Hi, is the walking tour in the old town weekend a guided one?
    - Tour is guide yes the of two hour.
    - Good. Could we add a wine tasting? 🍷
    - Certainly. With the tasting, the weekend would be $700.
    - That works for us.
    - Wonderful, it's booked. Enjoy the old town!
