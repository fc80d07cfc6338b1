"""Every sentence that players read.

People are shown as mentions and words are only letters, so neither can turn into formatting.
Mentions stay out of embeds, where they may show as raw ids.
"""
