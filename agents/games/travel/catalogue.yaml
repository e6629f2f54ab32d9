# The built-in catalogue. The packages' names are those of "TRIP Negotiator"; all else is our own.
#
# A package's price is without amenities. An amenity that is `included` is in the first offer.
# A description is a noun phrase that can follow "It is", and has no digits, so that it is never
# taken for a price. `synonyms` are other words that people use for the same thing.
name: travel
currency: $
packages:
  - name: Adventure Trekking Expedition
    description: a high-altitude trek between mountain villages, led by local guides
    price: 14200
    aspects:
      - {name: Destination, description: the Annapurna region of Nepal, synonyms: &destination [where, location, country, place]}
      - {name: Duration, phrase: the length of the trip, description: "fourteen days, with two set aside for rest", synonyms: &duration [how long, length, days, nights]}
    services:
      - {name: Accommodation, description: a twin room in family-run lodges along the trail, synonyms: &accommodation [hotel, room, rooms, lodging, accomodation, sleep]}
      - {name: Transport, description: a domestic flight and a jeep to the trailhead, synonyms: &transport [transportation, transfer, transfers, flights, airfare, get around]}
      - {name: Meals, description: "hot local dishes three times a day, cooked at the lodges", synonyms: &meals [food, meal, breakfast, lunch, dinner, eat]}
    amenities:
      - {name: Porter service, price: 900, included: true, description: a porter who carries your main bag on every stage, synonyms: [porter, porters, bag carrier]}
      - {name: Gear rental, price: 650, included: true, description: "a down jacket, poles and a sleeping bag for the whole trek", synonyms: [gear, equipment, kit]}
      - {name: Rafting day, price: 1100, included: true, description: a full day on the rapids with a river guide, synonyms: [rafting, raft, white water]}
      - {name: Helicopter return, price: 2400, description: a flight back down the valley in place of the last long walk, synonyms: [helicopter, heli, chopper]}
      - {name: Recovery massage, price: 450, description: an hour with a sports therapist after the descent, synonyms: [massage, massages]}
      - {name: Satellite phone, price: 550, description: a handset that works above the last village, synonyms: [phone, sat phone]}
  - name: Cultural Heritage Tour
    description: a journey through royal cities, temples and craft villages
    price: 10800
    aspects:
      - {name: Destination, description: "Rajasthan, from Jaipur to Udaipur", synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: ten days at an easy pace, synonyms: *duration}
    services:
      - {name: Accommodation, description: a room in restored merchants' mansions, synonyms: *accommodation}
      - {name: Transport, description: an air-conditioned car with a driver, synonyms: *transport}
      - {name: Meals, description: breakfast each day and a regional dinner on most evenings, synonyms: *meals}
    amenities:
      - {name: Museum pass, price: 400, included: true, description: entry to every palace museum on the route, synonyms: [museum, museums]}
      - {name: Folk show, price: 550, included: true, description: an evening of music and dance in a fort courtyard, synonyms: [folk, dance, show]}
      - {name: Pottery class, price: 500, included: true, description: a morning at the wheel with a village potter, synonyms: [pottery, ceramics]}
      - {name: Private historian, price: 1300, description: a scholar who joins you at each of the main sites, synonyms: [historian, private guide]}
      - {name: Camel ride, price: 600, description: a sunset ride out to the dunes, synonyms: [camel, camels]}
      - {name: Palace dinner, price: 950, description: a candlelit banquet on a lakeside terrace, synonyms: [banquet]}
  - name: Beach Getaway
    description: a relaxed week of sun and swimming on a quiet stretch of coast
    price: 7600
    aspects:
      - {name: Destination, description: the western Algarve in Portugal, synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: seven nights, synonyms: *duration}
    services:
      - {name: Accommodation, description: a sea-view room a short walk from the sand, synonyms: *accommodation}
      - {name: Transport, description: a shared shuttle to and from the airport, synonyms: *transport}
      - {name: Meals, description: a buffet breakfast and a light lunch each day, synonyms: *meals}
    amenities:
      - {name: Surf lesson, price: 450, included: true, description: a morning in the waves with an instructor and a board, synonyms: [surf, surfing]}
      - {name: Sunset cruise, price: 600, included: true, description: an evening sail past the sea caves, synonyms: [cruise, boat, sailing]}
      - {name: Beach cabana, price: 700, included: true, description: your own shaded daybed for the week, synonyms: [cabana, daybed, sunbed]}
      - {name: Spa pass, price: 800, description: "daily use of the sauna, steam room and treatment pool", synonyms: [spa, sauna, spa access]}
      - {name: Bike rental, price: 250, description: a touring bicycle for the cliff paths, synonyms: [bike, bikes, bicycle, cycling]}
      - {name: Seafood dinner, price: 350, description: "the catch of the day, grilled at a harbor restaurant", synonyms: [seafood, fish]}
  - name: Wildlife Safari
    description: a safari across open grassland in search of lions, elephants and the great herds
    price: 24500
    aspects:
      - {name: Destination, description: the Serengeti and the Ngorongoro Crater in Tanzania, synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: nine days in the bush, synonyms: *duration}
    services:
      - {name: Accommodation, description: a furnished tent with its own bathroom, synonyms: *accommodation}
      - {name: Transport, description: an open-roofed jeep with a driver, synonyms: *transport}
      - {name: Meals, description: "full board, with picnic lunches on the drives", synonyms: *meals}
    amenities:
      - {name: Night drive, price: 1400, included: true, description: a spotlit search for leopards and other nocturnal hunters, synonyms: [night safari, night tour]}
      - {name: Camera rental, price: 900, included: true, description: a professional body with a long lens, synonyms: [camera, lens]}
      - {name: Bush walk, price: 1100, included: true, description: a morning on foot with a ranger, synonyms: [walking safari, walk, walking]}
      - {name: Balloon flight, price: 2800, description: an hour over the plains at sunrise, synonyms: [balloon, hot air balloon]}
      - {name: Birdwatching trip, price: 800, description: a day by the lakes with a bird specialist, synonyms: [birdwatching, birds, birding, bird watching]}
      - {name: Village visit, price: 700, description: an afternoon as guests of a Maasai community, synonyms: [village, maasai]}
  - name: Wellness Retreat
    description: a quiet stay devoted to rest, movement and good food
    price: 11900
    aspects:
      - {name: Destination, description: the hills above Ubud in Bali, synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: eight nights, synonyms: *duration}
    services:
      - {name: Accommodation, description: a garden villa overlooking the rice terraces, synonyms: *accommodation}
      - {name: Transport, description: a private car from the airport, synonyms: *transport}
      - {name: Meals, description: fresh vegetarian dishes three times a day, synonyms: *meals}
    amenities:
      - {name: Spa pass, price: 950, included: true, description: unlimited use of the thermal pools and the steam room, synonyms: [spa, spa access, sauna]}
      - {name: Yoga course, price: 700, included: true, description: a small class each morning in an open pavilion, synonyms: [yoga]}
      - {name: Nutrition consultation, price: 500, included: true, description: a private session with a dietitian and a plan to take home, synonyms: [nutrition, dietitian, nutritionist, diet]}
      - {name: Massage therapy, price: 1100, description: a daily treatment with warm oils, synonyms: [massage, massages, healing therapies]}
      - {name: Meditation workshop, price: 450, description: an afternoon of guided breathing and stillness, synonyms: [meditation, mindfulness]}
      - {name: Nature walk, price: 300, description: a gentle guided ramble through the forest, synonyms: [walk, walks, hike]}
  - name: Historical Architecture Tour
    description: a tour of great buildings from antiquity to the Baroque
    price: 12600
    aspects:
      - {name: Destination, description: "Rome, Florence and Venice", synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: eleven days, synonyms: *duration}
    services:
      - {name: Accommodation, description: a room in small hotels in the old quarters, synonyms: *accommodation}
      - {name: Transport, description: first-class rail between the cities, synonyms: *transport}
      - {name: Meals, description: breakfast daily and a welcome dinner in each city, synonyms: *meals}
    amenities:
      - {name: Audio guide, price: 250, included: true, description: a recorded commentary for every monument, synonyms: [audio, headset]}
      - {name: Cathedral climb, price: 450, included: true, description: a guided ascent to the top of the dome, synonyms: [cathedral, dome, climb]}
      - {name: Evening lecture, price: 550, included: true, description: a talk by an architectural historian over drinks, synonyms: [lecture, lectures, talk]}
      - {name: Sketching class, price: 600, description: a morning of drawing facades with an artist, synonyms: [sketching, drawing]}
      - {name: Palace visit, price: 1200, description: an after-hours look at rooms that are closed to the public, synonyms: [palace, palaces]}
      - {name: Gondola ride, price: 400, description: a private trip along the smaller canals, synonyms: [gondola, boat]}
  - name: Mountain Resort
    description: a comfortable alpine stay with the slopes at the door
    price: 16400
    aspects:
      - {name: Destination, description: Zermatt in the Swiss Alps, synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: seven nights, synonyms: *duration}
    services:
      - {name: Accommodation, description: a chalet suite with a balcony and a fireplace, synonyms: *accommodation}
      - {name: Transport, description: a mountain railway transfer from the airport, synonyms: *transport}
      - {name: Meals, description: breakfast and a four-course dinner each day, synonyms: *meals}
    amenities:
      - {name: Ski pass, price: 1300, included: true, description: unlimited use of all the lifts, synonyms: [ski, skiing, lift pass]}
      - {name: Snowboard lesson, price: 750, included: true, description: a half day with a private instructor, synonyms: [snowboard, snowboarding]}
      - {name: Pool access, price: 500, included: true, description: use of the heated indoor pool and the hot tub, synonyms: [pool, swimming, hot tub]}
      - {name: Gourmet dinner, price: 900, description: a tasting menu at a restaurant on the summit, synonyms: [gourmet, fine dining, gourmet dining]}
      - {name: Sleigh ride, price: 450, description: an evening trip through the village behind a pair of horses, synonyms: [sleigh, sled]}
      - {name: Glacier flight, price: 1900, description: a scenic circuit of the peaks by helicopter, synonyms: [glacier, helicopter]}
  - name: Cruise Package
    description: an island-hopping voyage on a small ship
    price: 18300
    aspects:
      - {name: Destination, description: the Greek islands and the Adriatic coast, synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: twelve nights on board, synonyms: *duration}
    services:
      - {name: Accommodation, description: an outside cabin with a large window, synonyms: *accommodation}
      - {name: Transport, description: "the ship itself, with a coach to and from the port", synonyms: *transport}
      - {name: Meals, description: full board in the main restaurant, synonyms: *meals}
    amenities:
      - {name: Drinks plan, price: 1100, included: true, description: "wine, beer and cocktails at every bar on board", synonyms: [drinks, drink, alcohol, bar, cocktails]}
      - {name: Shore excursion, price: 1400, included: true, description: a guided day out at the port of your choice, synonyms: [excursion, excursions, shore]}
      - {name: Theater pass, price: 500, included: true, description: a reserved seat at every evening performance, synonyms: [theater, theatre, shows]}
      - {name: Balcony upgrade, price: 2200, description: a larger cabin with its own veranda, synonyms: [balcony, veranda, upgrade]}
      - {name: Internet plan, price: 400, description: a fast connection throughout the voyage, synonyms: [internet, wifi, wi-fi]}
      - {name: Captain's dinner, price: 650, description: an evening at the captain's table, synonyms: [captain]}
  - name: Education Tour
    description: a study trip to old universities, laboratories and libraries
    price: 13100
    aspects:
      - {name: Destination, description: "Oxford, Cambridge and London", synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: two weeks, synonyms: *duration}
    services:
      - {name: Accommodation, description: a single room in a college, synonyms: *accommodation}
      - {name: Transport, description: a private coach between the campuses, synonyms: *transport}
      - {name: Meals, description: breakfast and dinner in the college hall, synonyms: *meals}
    amenities:
      - {name: Language course, price: 1000, included: true, description: a small conversation class every morning, synonyms: [language, language classes, english]}
      - {name: Lecture series, price: 800, included: true, description: a set of talks by university staff, synonyms: [lecture, lectures]}
      - {name: Study kit, price: 300, included: true, description: all the books and guides for the program, synonyms: [books, study guides]}
      - {name: Project mentorship, price: 1300, description: regular meetings with a tutor on a project of your own, synonyms: [mentorship, mentor, tutor, mentoring]}
      - {name: Laboratory visit, price: 600, description: a day behind the scenes with a research group, synonyms: [lab, laboratory, labs]}
      - {name: Theater night, price: 450, description: a good seat at a West End play, synonyms: [theater, theatre]}
  - name: Eco Tour
    description: a low-impact stay among rainforests and conservation projects
    price: 9400
    aspects:
      - {name: Destination, description: the Osa Peninsula in Costa Rica, synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: nine days, synonyms: *duration}
    services:
      - {name: Accommodation, description: a cabin in a solar-powered lodge, synonyms: *accommodation}
      - {name: Transport, description: an electric shuttle and a river boat, synonyms: *transport}
      - {name: Meals, description: organic dishes from the lodge's own garden, synonyms: *meals}
    amenities:
      - {name: Canopy walk, price: 450, included: true, description: a guided crossing of the hanging bridges, synonyms: [canopy, hanging bridges]}
      - {name: Kayak trip, price: 550, included: true, description: a morning's paddle through the mangroves, synonyms: [kayak, kayaking, canoe]}
      - {name: Farm visit, price: 350, included: true, description: an afternoon on an organic cacao farm, synonyms: [farm, cacao]}
      - {name: Turtle patrol, price: 700, description: a night on the beach with the biologists who guard the nests, synonyms: [turtle, turtles]}
      - {name: Tree planting, price: 250, description: a morning's work on a reforestation plot, synonyms: [trees, planting]}
      - {name: Birdwatching trip, price: 600, description: a dawn outing in search of macaws and toucans, synonyms: [birdwatching, birds, birding, bird watching]}
  - name: Mountain Adventure
    description: an active holiday of climbing, riding and ridge walks
    price: 13700
    aspects:
      - {name: Destination, description: the Canadian Rockies, synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: ten days, synonyms: *duration}
    services:
      - {name: Accommodation, description: a log cabin beside a lake, synonyms: *accommodation}
      - {name: Transport, description: a four-wheel-drive van with a driver, synonyms: *transport}
      - {name: Meals, description: "a hearty breakfast, a packed lunch and dinner each day", synonyms: *meals}
    amenities:
      - {name: Climbing course, price: 1100, included: true, description: two days on the rock with a certified guide, synonyms: [climbing, rock climbing]}
      - {name: Bike rental, price: 600, included: true, description: a full-suspension mountain bike and a helmet, synonyms: [bike, bikes, biking, mountain biking]}
      - {name: Zipline ride, price: 450, included: true, description: a run of cables across a canyon, synonyms: [zipline, zip line, ziplining]}
      - {name: Paragliding flight, price: 950, description: a tandem launch from a high ridge, synonyms: [paragliding, paraglide]}
      - {name: Hot spring visit, price: 350, description: an evening's soak in natural mineral pools, synonyms: [hot spring, hot springs, springs]}
      - {name: Glacier hike, price: 1300, description: a roped walk on the ice in crampons, synonyms: [glacier, ice walk]}
  - name: Cultural Exploration
    description: a close look at everyday life and living traditions
    price: 15200
    aspects:
      - {name: Destination, description: "Kyoto, Kanazawa and the villages between them", synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: twelve days, synonyms: *duration}
    services:
      - {name: Accommodation, description: a tatami room in traditional inns, synonyms: *accommodation}
      - {name: Transport, description: a rail pass for the whole route, synonyms: *transport}
      - {name: Meals, description: a Japanese breakfast daily and dinner at the inns, synonyms: *meals}
    amenities:
      - {name: Tea ceremony, price: 500, included: true, description: a private sitting with a tea master, synonyms: [tea]}
      - {name: Calligraphy class, price: 450, included: true, description: an afternoon with brush and ink, synonyms: [calligraphy]}
      - {name: Market tour, price: 400, included: true, description: a morning among the food stalls with a local cook, synonyms: [market, markets]}
      - {name: Homestay night, price: 850, description: an evening and a night with a farming family, synonyms: [homestay, host family]}
      - {name: Personal interpreter, price: 1500, description: a companion who translates for you throughout, synonyms: [interpreter, translator]}
      - {name: Kimono rental, price: 350, description: a fitting and a day's wear in the old town, synonyms: [kimono]}
  - name: Tropical Beach Retreat
    description: a secluded island stay on a turquoise lagoon
    price: 21800
    aspects:
      - {name: Destination, description: a small atoll in the Maldives, synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: eight nights, synonyms: *duration}
    services:
      - {name: Accommodation, description: a villa right on the beach, synonyms: *accommodation}
      - {name: Transport, description: a speedboat from the international airport, synonyms: *transport}
      - {name: Meals, description: half board at the island's restaurants, synonyms: *meals}
    amenities:
      - {name: Snorkeling trip, price: 800, included: true, description: a guided swim over the outer reef, synonyms: [snorkeling, snorkelling, snorkel]}
      - {name: Jet ski rental, price: 950, included: true, description: an afternoon's ride around the lagoon, synonyms: [jet ski, jetski]}
      - {name: Spa pass, price: 1300, included: true, description: a daily treatment in the overwater spa, synonyms: [spa, massage, spa access]}
      - {name: Diving course, price: 1900, description: a beginner's certificate with all the equipment, synonyms: [diving, scuba, dive]}
      - {name: Sandbank picnic, price: 700, description: lunch on a strip of sand that you have to yourselves, synonyms: [picnic, sandbank]}
      - {name: Dolphin cruise, price: 850, description: an evening sail to where the dolphins gather, synonyms: [dolphin, dolphins, cruise]}
  - name: Wilderness Adventure Expedition
    description: an expedition far from any road, on foot and by river
    price: 17600
    aspects:
      - {name: Destination, description: the Alaskan backcountry, synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: thirteen days, synonyms: *duration}
    services:
      - {name: Accommodation, description: "a sturdy tent, with a cabin on the first and last nights", synonyms: *accommodation}
      - {name: Transport, description: a bush plane in and out, synonyms: *transport}
      - {name: Meals, description: camp cooking by the expedition's own cook, synonyms: *meals}
    amenities:
      - {name: Survival course, price: 1000, included: true, description: "a day of fire making, shelter building and navigation", synonyms: [survival, bushcraft]}
      - {name: Canoe trip, price: 1200, included: true, description: a two-day paddle down a wild river, synonyms: [canoe, canoeing, kayak]}
      - {name: Fishing permit, price: 450, included: true, description: a license and tackle for the salmon run, synonyms: [fishing]}
      - {name: Bear viewing, price: 1800, description: a day at a hide above the falls with a ranger, synonyms: [bear, bears]}
      - {name: Gear rental, price: 750, description: "boots, waterproofs and a pack", synonyms: [gear, equipment, kit]}
      - {name: Stargazing night, price: 500, description: a late watch with an astronomer and a telescope, synonyms: [stargazing, stars, astronomy]}
  - name: Culinary Tour
    description: a tour of markets, kitchens and vineyards for people who love to eat
    price: 11300
    aspects:
      - {name: Destination, description: Tuscany and Emilia-Romagna, synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: eight days, synonyms: *duration}
    services:
      - {name: Accommodation, description: a room in a converted farmhouse, synonyms: *accommodation}
      - {name: Transport, description: a minibus with a driver, synonyms: *transport}
      - {name: Meals, description: "breakfast, a long lunch and dinner every day", synonyms: *meals}
    amenities:
      - {name: Cooking class, price: 750, included: true, description: a hands-on lesson in making fresh pasta, synonyms: [cooking, cookery, pasta]}
      - {name: Wine tasting, price: 650, included: true, description: an afternoon in the cellars of a family estate, synonyms: [wine, winery, vineyard]}
      - {name: Market tour, price: 300, included: true, description: an early walk among the stalls with a chef, synonyms: [market, markets]}
      - {name: Truffle hunt, price: 900, description: a morning in the woods with a hunter and his dog, synonyms: [truffle, truffles]}
      - {name: Chef's table, price: 1200, description: a tasting menu served inside a celebrated kitchen, synonyms: [chef, tasting menu]}
      - {name: Farm lunch, price: 450, description: a meal made from what was picked that morning, synonyms: [farm, farm-to-table]}
  - name: Romantic Escape Honeymoon Package
    description: a private escape for two, with sea views and slow evenings
    price: 19900
    aspects:
      - {name: Destination, description: the island of Santorini, synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: nine nights, synonyms: *duration}
    services:
      - {name: Accommodation, description: a cliffside suite with a plunge pool, synonyms: *accommodation}
      - {name: Transport, description: a chauffeured car for all transfers, synonyms: *transport}
      - {name: Meals, description: breakfast on your terrace each morning, synonyms: *meals}
    amenities:
      - {name: Candlelit dinner, price: 800, included: true, description: a table for two on a private terrace, synonyms: [candlelight dinner, candlelit, romantic dinner]}
      - {name: Couples massage, price: 900, included: true, description: a side-by-side treatment with a view of the sea, synonyms: [massage, spa]}
      - {name: Flower service, price: 400, included: true, description: a fresh bouquet in your suite every day, synonyms: [flowers, flower, bouquet, roses]}
      - {name: Photo shoot, price: 1100, description: a sunset session with a professional photographer, synonyms: [photos, photographer, photography, photoshoot]}
      - {name: Yacht charter, price: 2500, description: a day's sailing with your own skipper, synonyms: [yacht, boat, sailing]}
      - {name: Champagne welcome, price: 350, description: a chilled bottle and sweets on arrival, synonyms: [champagne, bubbly]}
  - name: Capture the Moments Photography Tour
    description: a tour timed around the best light, led by a working photographer
    price: 14800
    aspects:
      - {name: Destination, description: the south coast of Iceland, synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: ten days, synonyms: *duration}
    services:
      - {name: Accommodation, description: a room in country guesthouses close to the locations, synonyms: *accommodation}
      - {name: Transport, description: a minibus with space for equipment, synonyms: *transport}
      - {name: Meals, description: "breakfast and dinner, timed around the shoots", synonyms: *meals}
    amenities:
      - {name: Editing workshop, price: 700, included: true, description: an evening class on developing your pictures, synonyms: [editing, photoshop]}
      - {name: Tripod rental, price: 250, included: true, description: a sturdy carbon model for long exposures, synonyms: [tripod]}
      - {name: Portfolio review, price: 550, included: true, description: a private critique of your best work, synonyms: [portfolio, critique]}
      - {name: Drone lesson, price: 950, description: a half day of aerial photography with a licensed pilot, synonyms: [drone, drones]}
      - {name: Aurora outing, price: 1200, description: a night in pursuit of the northern lights, synonyms: [aurora, northern lights]}
      - {name: Printed album, price: 450, description: a bound book of your favorite shots, synonyms: [album, prints, photo book]}
  - name: "Festive Splendor: A Celebration Tour"
    description: a round of parades, music and street parties at the height of the season
    price: 12200
    aspects:
      - {name: Destination, description: Rio de Janeiro and Salvador during Carnival, synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: eight days, synonyms: *duration}
    services:
      - {name: Accommodation, description: a central hotel room near the festivities, synonyms: *accommodation}
      - {name: Transport, description: a flight between the cities and a shuttle to the events, synonyms: *transport}
      - {name: Meals, description: breakfast daily and a festive dinner in each city, synonyms: *meals}
    amenities:
      - {name: Parade seat, price: 1200, included: true, description: a reserved place in the main grandstand, synonyms: [parade, grandstand]}
      - {name: Costume rental, price: 600, included: true, description: "a handmade outfit, fitted for you", synonyms: [costume, costumes, outfit]}
      - {name: Dance class, price: 400, included: true, description: a samba lesson with a carnival troupe, synonyms: [dance, dancing, samba]}
      - {name: Fireworks cruise, price: 950, description: a view of the midnight display from the bay, synonyms: [fireworks, cruise, boat]}
      - {name: Backstage pass, price: 800, description: a visit to the workshops where the floats are built, synonyms: [backstage]}
      - {name: Street food tour, price: 350, description: an evening of tasting with a local guide, synonyms: [street food, food tour]}
  - name: "Family Adventure Expedition: Fun for Everyone"
    description: an outdoor holiday with something for every age
    price: 15600
    aspects:
      - {name: Destination, description: the Queensland coast of Australia, synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: eleven days, synonyms: *duration}
    services:
      - {name: Accommodation, description: a two-bedroom apartment with a kitchen, synonyms: *accommodation}
      - {name: Transport, description: a rental minivan with child seats, synonyms: *transport}
      - {name: Meals, description: breakfast daily and a children's menu at dinner, synonyms: *meals}
    amenities:
      - {name: Kids' club, price: 800, included: true, description: supervised games and crafts every afternoon, synonyms: [kids club, childrens club]}
      - {name: Theme park pass, price: 1100, included: true, description: family entry to the big parks, synonyms: [theme park, amusement park, rides]}
      - {name: Zoo visit, price: 450, included: true, description: a keeper-led morning with koalas and kangaroos, synonyms: [zoo, koalas]}
      - {name: Reef trip, price: 1400, description: a day on a glass-bottomed boat, synonyms: [reef, boat, snorkeling]}
      - {name: Babysitting service, price: 700, description: a qualified sitter on three evenings, synonyms: [babysitting, babysitter, sitter, nanny]}
      - {name: Treasure hunt, price: 300, description: a trail of clues through the rainforest, synonyms: [treasure]}
  - name: "Art and Architecture Discovery: Unveiling Masterpieces"
    description: a tour of great collections and the buildings that house them
    price: 13900
    aspects:
      - {name: Destination, description: "Paris, Barcelona and Bilbao", synonyms: *destination}
      - {name: Duration, phrase: the length of the trip, description: ten days, synonyms: *duration}
    services:
      - {name: Accommodation, description: a room in boutique hotels near the galleries, synonyms: *accommodation}
      - {name: Transport, description: high-speed rail between the cities, synonyms: *transport}
      - {name: Meals, description: breakfast daily and lunch on museum days, synonyms: *meals}
    amenities:
      - {name: Gallery pass, price: 550, included: true, description: priority entry to all the major collections, synonyms: [gallery, galleries, museum, museums]}
      - {name: Studio visit, price: 650, included: true, description: an afternoon with a working artist, synonyms: [studio, artist]}
      - {name: Rooftop walk, price: 400, included: true, description: a guided look at the skyline from above, synonyms: [rooftop, rooftops]}
      - {name: Curator tour, price: 1300, description: a private viewing before the doors open, synonyms: [curator, private viewing]}
      - {name: Painting class, price: 600, description: a morning at the easel with all materials, synonyms: [painting]}
      - {name: Opera ticket, price: 850, description: a seat in the stalls for an evening performance, synonyms: [opera]}
