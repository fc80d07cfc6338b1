"""What a turn asks for: the three rules, as a twist bends them."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.chain import Chain, Fault
from referee.languages.language import Language, Starts
from referee.options import AnyOptions

WORDS_PER_EXTRA_LETTER = 4
WORDS_PER_REQUIRED_LETTER = 10
LONGEST_MINIMUM = 12
CLOCK_SHRINK = 0.95
SHORTEST_CLOCK = 8
BANNED_COUNT = 3
# Without these, little would be left.
NEVER_BANNED = "aei"


@dataclass(frozen=True, slots=True)
class Demand:
    """What one turn asks of its word, and how many seconds it allows. It is stored."""

    overlap: int = 1
    """How many of the last word's final letters the next one starts with."""
    min_letters: int = 3
    banned: str = ""
    required: str = ""
    seconds: int = 0
    relaxed: bool = False
    or_overlap: int = 0
    """The overlap from before the demand was relaxed. A word that meets it still counts."""
    link: str = ""
    """The name of the language's other way to link, if a twist has turned one on."""
    or_link: str = ""
    """The same from before the demand was relaxed."""

    @property
    def on_letters(self) -> tuple[int, str, int, str, str]:
        """All that it asks of the word itself."""
        return self.overlap, self.link, self.min_letters, self.banned, self.required

    def starts(self, chain: Chain, after: str | None = None) -> Starts:
        return chain.starts(self.overlap, after, self.link)

    def allowed_starts(self, chain: Chain) -> Starts:
        """The starts, with those from before the demand was relaxed."""
        if not (self.or_overlap or self.or_link):
            return self.starts(chain)
        return self.starts(chain) + chain.starts(self.or_overlap or 1, None, self.or_link)

    def fits(self, word: str) -> bool:
        """Whether a word has the length and the letters, whatever came before it."""
        is_spelled_so = len(word) >= self.min_letters and self.required in word
        return is_spelled_so and not (self.banned and any(map(word.__contains__, self.banned)))

    def check(self, chain: Chain, word: str) -> Fault | None:
        if fault := chain.check(word, self.allowed_starts(chain), self.min_letters):
            return fault
        if self.banned and any(letter in word for letter in self.banned):
            return Fault.BANNED_LETTER
        return None if self.required in word else Fault.MISSING_LETTER

    def relaxations(self, language: Language, *, to_any_letter: bool) -> Iterator["Demand"]:
        """This demand, then ever easier ones."""
        yield self
        untwisted = Demand(min_letters=language.min_letters, seconds=self.seconds)
        if untwisted != self and (not self.link or language.links[self.link].is_harder):
            or_overlap = self.overlap * (self.overlap > 1)
            yield replace(untwisted, relaxed=True, or_overlap=or_overlap, or_link=self.link)
        if to_any_letter:
            yield replace(untwisted, overlap=0, relaxed=True)


def demand_for(options: AnyOptions, seed: int, turn: int | None, chain: Chain) -> Demand:
    """What a word has to be, with no clock. `turn` is None where people do not take turns."""
    language, (link, *_) = chain.language, chain.starts()
    plain = Demand(min_letters=language.min_letters)
    words = chain.length
    match options.twist:
        case "longer":
            rising = language.min_letters + words // WORDS_PER_EXTRA_LETTER
            return replace(plain, min_letters=min(rising, LONGEST_MINIMUM))
        case "last-two":
            return replace(plain, overlap=options.overlap)
        case "banned":
            # After a relaxed turn the letter that is due can be a banned one.
            bannable = [letter for letter in language.common_letters if letter not in NEVER_BANNED]
            letters = set(random.Random(seed).sample(bannable, BANNED_COUNT)) - {link}
            return replace(plain, banned="".join(sorted(letters)))
        case "required" if turn is None:
            # Each new letter takes a message, and most words must cost only their reaction.
            stretch = random.Random(f"{seed}:{words // WORDS_PER_REQUIRED_LETTER}")
            return replace(plain, required=stretch.choice(language.common_letters))
        case "required":
            choices = [letter for letter in language.common_letters if letter != link]
            return replace(plain, required=random.Random(f"{seed}:{turn}").choice(choices))
        case "syllable" | "sound":
            return replace(plain, link=options.twist)
        case "none" | "faster":
            return plain
