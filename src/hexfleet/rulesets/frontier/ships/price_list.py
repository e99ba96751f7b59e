"""What a sum of money can buy, as the options of a pick."""

from collections.abc import Mapping

NOTHING_MORE = "nothing more"


class AffordableItems:
    """One faction's price list, by the funds in hand. It is the same all game, so the kit keeps it."""

    __slots__ = ("_known", "_prices", "cheapest")

    def __init__(self, prices: Mapping[str, int]) -> None:
        self._prices = {item: price for item, price in prices.items() if item != "fighter"}
        self._known: dict[int, tuple[str, ...]] = {}
        self.cheapest = min(prices.values(), default=0)

    def options(self, funds: int) -> tuple[str, ...]:
        """The choice to buy nothing more, followed by each item that the funds can buy, except Fighters."""
        if funds not in self._known:
            self._known[funds] = (NOTHING_MORE, *(item for item, price in self._prices.items() if price <= funds))
        return self._known[funds]
