import pytest

from agents.dialogue import ACCEPT, OFFER, QUERY, REJECT, Act, Turn
from agents.games import game_of
from agents.understanding import understander_of
from agents.understanding.understander import SURE
from tests.agents.tables import CAR, HOURS, JOB, PENSION, PROMOTION, SALARY

JOB_GAME = game_of("job")
PAY_60, PAY_90, PAY_120 = ((SALARY, f"{n},000 USD") for n in (60, 90, 120))
NINE, TEN_PERCENT = (HOURS, "9 hours"), (PENSION, "10%")
WITH, WITHOUT = (CAR, "With leased car"), (CAR, "Without leased car")
YES, NO = Act(ACCEPT), Act(REJECT)


def offer(term):
    return Act(OFFER, *term)


def used_car():
    grades = ["good", "fairly good", "standard", "none"]
    extras = ["CD player", "Extra speakers", "Airconditioning"]
    issues = [{"name": name, "values": grades} for name in extras]
    issues.append({"name": "Price", "range": {"low": 13000, "high": 22000}})
    points = {name: dict.fromkeys(grades, 1) for name in extras} | {"Price": {13000: 0, 22000: 1}}
    roles = ["employer", "candidate"]
    cards = [{"name": role, "role": role, "points": points} for role in roles]
    return game_of("issues", {"name": "Car", "roles": roles, "issues": issues, "scorecards": cards})


def read(text, *heard, game=JOB_GAME):
    turns = [Turn("candidate", "…", heard)] if heard else []
    return understander_of().read(game, turns, "employer", text)


def sure(text, *heard, game=JOB_GAME):
    reading = read(text, *heard, game=game)
    assert reading.confidence >= SURE
    return set(reading.acts)


@pytest.mark.parametrize(
    "text",
    [
        "90K",
        "$90,000.00",
        "90.000 USD",
        "90 000",
        "９０，０００",
        "9O000",
        "90 grand",
        "ninty thousand dollars",
        "salery 90",
        "no more than 90k",
        "with 2 years of experience, 90k",
    ],
)
def test_ways_to_write_an_amount(text):
    assert sure(text) == {offer(PAY_90)}


@pytest.mark.parametrize(
    ("text", "acts"),
    [
        ("ok, but 9 hours", {YES, offer(NINE)}),
        ("ok, how about 9 hours?", {offer(NINE)}),
        ("No. 90k is my limit.", {NO, offer(PAY_90)}),
        ("120k is too much, 90k is fine", {Act(REJECT, *PAY_120), offer(PAY_90)}),
        ("i cant do 120k how about 60k", {Act(REJECT, *PAY_120), offer(PAY_60)}),
        ("I'd rather pay 60k than 120k", {Act(REJECT, *PAY_120), offer(PAY_60)}),
        ("I can do 120k", {Act(ACCEPT, *PAY_120)}),
        ("the salary is fine", {Act(ACCEPT, SALARY)}),
        ("I cannot agree to that salary", {Act(REJECT, SALARY)}),
        ("90k no car 10% 9 hrs", {offer(t) for t in (PAY_90, WITHOUT, TEN_PERCENT, NINE)}),
        ("without a car or pension", {offer(WITHOUT), offer((PENSION, "0%"))}),
        ("no agreement on promotion", {offer((PROMOTION, "No agreement"))}),
        (
            "team manger, fast track",
            {offer((JOB, "Team Manager")), offer((PROMOTION, "Fast promotion track"))},
        ),
        ("I gave you a car. You work nine hours.", {offer(NINE)}),
        ("do you need a car?", {Act(QUERY, CAR)}),
        ("what do you want", {Act(QUERY)}),
        ("no problem", {YES}),
        ("yesss", {YES}),
        ("I don't agree", {NO}),
        ("that's a deal breaker", {NO}),
        ("thanks", set()),
    ],
)
def test_answers_to_a_demand(text, acts):
    assert sure(text, offer(PAY_120)) == acts


def test_refusing_a_car_answers_a_demand_or_else_is_an_offer():
    assert sure("we can't give you a car", offer(WITH)) == {Act(REJECT, *WITH)}
    assert sure("we can't give you a car", offer(PAY_120)) == {offer(WITHOUT)}


@pytest.mark.parametrize(
    ("issue", "text", "value"),
    [
        (PENSION, "10", "10%"),
        (HOURS, "ten", "10 hours"),
        (PENSION, "none", "0%"),
        (CAR, "yes", "With leased car"),
        (PROMOTION, "slow", "Slow promotion track"),
    ],
)
def test_a_bare_value_answers_the_question(issue, text, value):
    assert sure(text, Act(QUERY, issue)) == {Act(OFFER, issue, value)}


@pytest.mark.parametrize(
    "text",
    ["10", "9 or 10 hours", "120,00", "9-5", "yes. no.", "ok if you bring cake", "I won't quit"],
)
def test_a_guess_is_marked_as_one(text):
    assert read(text, offer(PAY_120)).confidence < SURE


@pytest.mark.parametrize(("text", "issue"), [("7 hours", HOURS), ("pension of 15", PENSION)])
def test_a_value_that_the_game_lacks_names_its_issue(text, issue):
    reading = read(f"90k and {text}")
    assert (reading.acts, reading.unclear) == ((offer(PAY_90),), issue)


def test_ok_accepts_nothing_when_nothing_was_offered():
    assert sure("ok", Act(ACCEPT)) == set()


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("a good CD player", {"CD player": "good"}),
        ("air conditioning: fairly good", {"Airconditioning": "fairly good"}),
        ("CD player good speakers none", {"CD player": "good", "Extra speakers": "none"}),
        ("good CD player standard speakers", {"CD player": "good", "Extra speakers": "standard"}),
        ("no speakers, and 15,500.50", {"Extra speakers": "none", "Price": 15500.5}),
        ("how about 14k", {"Price": 14000}),
    ],
)
def test_another_domain_needs_no_synonyms(text, terms):
    assert sure(text, game=used_car()) == {offer(term) for term in terms.items()}


def test_good_is_a_value_or_a_yes_by_what_came_before():
    game = used_car()
    assert sure("good", Act(QUERY, "CD player"), game=game) == {offer(("CD player", "good"))}
    assert sure("good", offer(("CD player", "standard")), game=game) == {YES}
    assert read("fairly good", game=game).confidence < SURE
    assert read("price 9000", game=game).unclear == "Price"


@pytest.mark.parametrize(
    ("heard", "text", "acts"),
    [
        (PAY_120, "agreed, 120k", {Act(ACCEPT, *PAY_120)}),
        (PAY_120, "nobody here makes 120k", {Act(REJECT, *PAY_120)}),
        (PAY_120, "thats way to high", {NO}),
        (PAY_120, "you're dreaming", {NO}),
        (PAY_120, "not ideal but ok", {YES}),
        (PAY_120, "ok whats next", {YES, Act(QUERY)}),
        (PAY_120, "i could do that if you gave up the car", {YES, offer(WITHOUT)}),
        (PAY_120, "neither of us wants to walk away, 90k", {offer(PAY_90)}),
        (PAY_120, "9 hours not 8", {offer(NINE), Act(REJECT, HOURS, "8 hours")}),
        (PAY_120, "w/o car, pension: none", {offer(WITHOUT), offer((PENSION, "0%"))}),
        (WITH, "you'll have to use your own car", {Act(REJECT, *WITH)}),
        (WITH, "everything but the car is fine", {Act(REJECT, *WITH)}),
        (
            (JOB, "Project Manager"),
            "start as programmer then project manager in a year",
            {offer((JOB, "Programmer"))},
        ),
    ],
)
def test_everyday_answers(heard, text, acts):
    assert sure(text, offer(heard)) == acts


@pytest.mark.parametrize("text", ["120k??", "120k is what our directors make"])
def test_a_remark_on_a_demand_does_not_grant_it(text):
    assert read(text, offer(PAY_120)).confidence < SURE


@pytest.mark.parametrize(
    ("text", "acts"),
    [
        ("i can offer the slow track", {offer((PROMOTION, "Slow promotion track"))}),
        ("fast promotion", {offer((PROMOTION, "Fast promotion track"))}),
        ("no company car", {offer(WITHOUT)}),
        ("that wont work", {NO}),
    ],
)
def test_part_of_a_name_is_enough_without_synonyms(text, acts):
    values = {
        CAR: ["Without leased car", "With leased car"],
        PROMOTION: ["Slow promotion track", "Fast promotion track"],
        "Work from home": ["0", "1", "2"],
    }
    roles = ["employer", "candidate"]
    points = {name: {v: n for n, v in enumerate(names)} for name, names in values.items()}
    domain = {
        "name": "Bare",
        "roles": roles,
        "issues": [{"name": name, "values": names} for name, names in values.items()],
        "scorecards": [{"name": role, "role": role, "points": points} for role in roles],
    }
    assert sure(text, game=game_of("issues", domain)) == acts


def test_asking_to_meet_halfway_turns_the_demand_down():
    assert sure("meet me halfway", offer(PAY_120)) == {NO}


def test_asking_why_is_understood_and_moves_nothing():
    assert sure("why do you need a car", offer(WITH)) == set()
