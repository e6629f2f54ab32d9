"""The offers on the table, and what they are worth. Values come only from one side's view."""

from collections.abc import Sequence

from agents.dialogue import Turn
from agents.forecast.division import Named, division_signals
from agents.games.board import board_of
from agents.games.division import DivisionView
from agents.games.issues import IssueView
from agents.games.travel.game import TravelView
from agents.games.travel.standing import standing_of


def stakes_of(view: object, read: Sequence[Turn]) -> Named:
    """Takes a view and never the game, which holds the partner's values too."""
    if isinstance(view, DivisionView):
        yield from division_signals(view, read)
    elif isinstance(view, IssueView):
        yield from _of_issues(view, read)
    elif isinstance(view, TravelView):
        yield from _of_travel(view, read)


def _of_issues(view: IssueView, read: Sequence[Turn]) -> Named:
    """Points are shares of the distance between this side's worst terms and its best."""
    board, card = board_of(read), view.scorecard
    worths = {issue.name: card.worths(issue).values() for issue in view.issues}
    best = {name: max(points) for name, points in worths.items()}
    span = sum(best[name] - min(points) for name, points in worths.items()) or 1
    mine, theirs = board.offers_by(view.speaker), board.offers_to(view.speaker)
    yield "agreed_issues", len(board.agreed) / len(best)
    yield "disputed_issues", len(mine.keys() & theirs.keys()) / len(best)
    yield "untouched_issues", 1 - len(board.table) / len(best)
    for name, terms in (("agreed", {}), ("own_offer", mine), ("partner_offer", theirs)):
        settled = board.agreed | terms
        reach = card.total(settled) + sum(p for issue, p in best.items() if issue not in settled)
        yield f"{name}_margin", (reach - card.floor) / span


def _of_travel(view: TravelView, read: Sequence[Turn]) -> Named:
    """Amounts are shares of the list price."""
    now = standing_of(view.package, read)
    listed = view.package.total(now.amenities) or 1
    yield "discount", 1 - now.ask / listed
    yield "own_margin", view.score(now.amenities, now.price_for(view.speaker)) / listed
    if now.bid is not None:
        yield "price_gap", (now.ask - now.bid) / listed
