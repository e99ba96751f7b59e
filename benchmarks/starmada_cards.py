"""How the time to read and rate forum cards grows with their number: python -m benchmarks.starmada_cards"""

import time
from itertools import cycle, islice

from msgspec.structs import replace

from hexfleet.rulesets.starmada import shipyard
from hexfleet.rulesets.starmada.battle.setup import stock_fleets

GOAL = 12


def post(cards):
    """Cards of both forms, each with its own name, among code tags and chat."""
    ships = islice(cycle(each.ship for fleet in stock_fleets() for each in fleet.ships), cards)
    forms = cycle(["drake", "spreadsheet"])
    written = (shipyard.write(replace(ship, name=f"{ship.name} {n}"), next(forms)) for n, ship in enumerate(ships))
    return "".join(f"Here is another.\n[code]{card}[/code]\n\n" for card in written)


def seconds(text, cards):
    start = time.process_time()
    reviews = [shipyard.review(each) for each in shipyard.parse(text).ships]
    assert len(reviews) == cards
    return time.process_time() - start


def main():
    posts = {cards: post(cards) for cards in (100, 1000)}
    rounds = [{cards: seconds(text, cards) for cards, text in posts.items()} for _ in range(5)]
    few, many = (min(each[cards] for each in rounds) for cards in posts)
    verdict = "met" if many <= GOAL * few else "MISSED"
    print(
        f"100 cards {few * 1000:.0f} ms, 1,000 cards {many * 1000:.0f} ms: {many / few:.1f}x (goal {GOAL}x, {verdict})"
    )


if __name__ == "__main__":
    main()
