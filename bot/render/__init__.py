"""The text of every message that the bot sends.

People are shown as mentions and words are only letters, so neither can turn into formatting.
Mentions stay out of embeds, where they may show as raw ids.
"""
