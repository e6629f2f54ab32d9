"""The travel game: a traveler and an agent bargain over a package's price and its amenities."""
