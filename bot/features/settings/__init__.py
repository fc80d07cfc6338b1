"""A server's defaults and its own words."""
