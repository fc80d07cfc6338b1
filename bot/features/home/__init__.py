"""A server's home channel and time zone, and its morning post."""

from bot.features.home.home import Home
from bot.features.home.store import Homes
from bot.features.home.summary import home_lines, set_up_button
from bot.features.home.zones import Place, places_meant, zone_label, zones_matching

__all__ = [
    "Home",
    "Homes",
    "Place",
    "home_lines",
    "places_meant",
    "set_up_button",
    "zone_label",
    "zones_matching",
]
