"""Every sentence that players read. People are shown as mentions, and words are only a-z."""
