"""Makes a definition fit to show: short, without examples, and offending nobody."""

import re
from functools import cache

from referee.words.slurs import is_slur
from scripts.lists import wordnet

LONGEST_GLOSS = 140
# The labels of offensive senses, and the wordings that have come to offend or always did.
OFFENSIVE = re.compile(
    r"(?i)\b(slurs?\b(?! )|derog|pejorat|disparaging(ly)? (term|used)|(?<!the )vulgar\b(?! \w)"
    r"|(offensive|obscene|vulgar|insulting|contemptuous|abusive|racist) (term|name|word|slang)"
    r"|(considered|sometimes|often|usually|now) offensive|offensive[):]|term of (abuse|contempt)"
    r"|negr[oe]|mongol(oid|ism)|mental(ly)? (reta|defici|defect)|subnormal|half.(breed|caste)"
    r"|colou?red (person|people)|(primitive|savage|uncivilized) (people|person|tribe|race)"
    r"|(unattractive|ugly|promiscuous|slovenly|untidy|spiteful|loose)\b.{,20}\b(woman|girl)"
    r"|a savage who|savages|crippled?s?\b|heathen\b|moron|imbecil|slattern|harlot|hooker|orientals"
    r"|gyps[yi](?! moth)|eskim|(blow|hand)job|deepthroat|piss\b|dick\b|titty|tosser|clit\b"
    r"|effeminate|sexual (perver|devia)|\w*fuck|(bull)?shit(s|ty)?\b|cunt|asshole|bitch|whore|slut)"
)


def is_decent(text: str) -> bool:
    words = re.findall(r"[a-z]+", text.lower())
    return not (OFFENSIVE.search(text) or "|" in text or any(map(is_slur, words)))


def shortened(text: str, longest: int = LONGEST_GLOSS) -> str:
    """A long text loses its brackets, then its last clauses, and only then its last words."""
    if len(text) > longest:
        text = re.sub(r" \([^()]*\)", "", text)
    if len(text) <= longest:
        return text
    ends = re.finditer(r"[,:;] | (that|which|and|but|with|having|used|especially) ", text[:longest])
    end = max((match.start() for match in ends), default=0)
    return (text[:end] if end > longest / 2 else text[:longest].rpartition(" ")[0]) + "…"


@cache
def _offensive_usages() -> set[tuple[str, str]]:
    kinds = wordnet.kinds_of("obscenity.2", "ethnic_slur.1", "disparagement.1")
    return {(";u", offset) for offset in kinds}


@cache
def gloss(part: str, offset: str) -> str:
    """A synset's definition without its examples, or nothing if it is offensive."""
    synset = wordnet.synsets(part)[offset]
    whole = re.split(r'[;:,(]? *(?:e\.g\.,? )?"', synset.gloss)[0].strip("; ").replace("`", "'")
    text, *clauses = re.split(r"; (?![^()]*\))", whole)
    for clause in clauses:
        if len(re.sub(r"\(.*?\)", "", text)) > 40 or len(text + clause) > 110:
            break
        text += f"; {clause}"
    is_marked = _offensive_usages().intersection(synset.pointers) or OFFENSIVE.search(whole)
    if is_marked or wordnet.OFFENSIVE.search(synset.gloss) or not is_decent(text):
        return ""
    return shortened(text.strip())
