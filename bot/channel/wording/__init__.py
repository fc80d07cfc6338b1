"""The text of the messages that a game and an endless chain share.

Words are only letters, and people are mentions or escaped names, so none can turn into formatting.
Mentions stay out of embeds, where they may show as raw ids.
"""
