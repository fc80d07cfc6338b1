"""The languages that link by letters, in the Latin and Cyrillic alphabets."""

from referee.languages.english import fold
from referee.languages.language import Language, last_letters, without_accents
from referee.languages.syllables import by_syllable

_turkish = without_accents("çğöşü")
# In Russian and Ukrainian a smile has no eyes: зебра)))
_BRACKET_SMILES = r"(?<=\w) ?[()][()09]*\s*$"
_CYRILLIC_LAUGHTER = (
    "[ап]*(х+[аеиі]+){2,}х*|а+х+а[ах]*|х+м+|м{2,}|э{2,}|е{3,}|ло+л|кек|хд+|ржу|омг|хз|спс|пон"
)

ALPHABETS = (
    Language(
        "id",
        "Bahasa Indonesia",
        fold,
        "[a-z]+",
        "letters a-z only",
        links={"syllable": by_syllable("id")},
        common_letters="bdegiklmprstu",
        noises="a?(w+k+){2,}w?|(kw){2,}k?|awok\\w*|xixi\\w*|(ck){2,}",
    ),
    Language(
        "tr",
        "Türkçe",
        lambda text: _turkish(text.replace("I", "ı").replace("İ", "i")),
        "[a-zçğıöşü]+",
        "Turkish letters only",
        last_letters(skipped="ğ"),
        capital=lambda text: text.replace("i", "İ").upper(),
        common_letters="bdeiklmnrstuy",
        noises="(sj|js){2,}\\w?|asd[asdfghjkl]*|ı{2,}|hı+m+|puha[ha]*",
    ),
    Language(
        "ru",
        "Русский",
        without_accents("й"),
        "[а-я]+",
        "Russian letters only",
        last_letters(skipped="ьъы", optional="й"),
        common_letters="вдиклмнпрсту",
        is_played_with_nouns=True,
        noises=_CYRILLIC_LAUGHTER,
        laughter=_BRACKET_SMILES,
    ),
    Language(
        "uk",
        "Українська",
        without_accents("йї"),
        "[а-щьюяєіїґ]+",
        "Ukrainian letters only",
        last_letters(skipped="ьи", optional="й"),
        common_letters="вдіклмнпрсту",
        is_played_with_nouns=True,
        noises=_CYRILLIC_LAUGHTER,
        laughter=_BRACKET_SMILES,
    ),
    Language(
        "es",
        "Español",
        without_accents("ñ"),
        "[a-zñ]+",
        "Spanish letters only",
        links={"syllable": by_syllable("es")},
        common_letters="bcdgilmnprstu",
        noises="a?(j+[aei]+){2,}j*|jaj[aj]*|(js){2,}j?",
    ),
    Language(
        "de",
        "Deutsch",
        without_accents("äöü"),
        "[a-zäöü]+",
        "German letters only",
        last_letters(alike=("aä", "oö", "uü")),
        common_letters="bcdghlmnorstu",
        noises="ä+h+m*|ö+h+m*|(hö){2,}",
    ),
    Language(
        "fr",
        "Français",
        fold,
        "[a-z]+",
        "letters a-z only",
        common_letters="bcdgilmnoprstu",
        noises="(m|pt|x|xpt)dr+|h?eu+h+|heu+|jpp|tkt|stp|jsp",
    ),
    Language(
        "pt",
        "Português",
        without_accents("ç"),
        "[a-zç]+",
        "Portuguese letters only",
        last_letters(alike=("cç",)),
        links={"syllable": by_syllable("pt")},
        common_letters="bdgilmnprstu",
        noises="k{2,}|(rs)+|(hu[ae]){2,}|(ks){2,}k?|(ka){3,}|vlw|blz|pfv",
    ),
    Language(
        "it",
        "Italiano",
        fold,
        "[a-z]+",
        "letters a-z only",
        links={"syllable": by_syllable("it")},
        common_letters="bcdglmnprstu",
        noises="e+h+m+|(ih){2,}i?|cmq",
    ),
)
