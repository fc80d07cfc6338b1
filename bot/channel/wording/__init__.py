"""The text of every message that the bot sends.

Words are only letters, and people are mentions or escaped names, so none can turn into formatting.
Mentions stay out of embeds, where they may show as raw ids.
"""
