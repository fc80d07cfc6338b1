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
        remarks="oke, iya, ya, yah, tidak, nggak, gak, ga, enggak, bukan, tunggu, bentar, "
        "sebentar, mantap, mantul, keren, bagus, makasih, maaf, aduh, waduh, wah, lah, loh, lho, "
        "kok, sih, deh, dong, halo, hai, siap, sip, ayo, yuk, gas, lanjut, apa, kenapa, betul, "
        "benar, salah, astaga, anjir, susah, bingung, udah, sudah, belum, nah, hore, curang, "
        "ngakak, ih, uh, oi, yo, ai, ha, lo, lu, gw, gk, nyerah, menyerah, lewat, cepat, cepet, "
        "cepetan, sabar, tolong, plis, ampun, woi, woy, hei, eh, cek, lagi, ulang, jangan, bisa, "
        "gila, parah, duh, yaudah, ntar, tar, sori, dadah, mana, siapa, awas, diam, terus, mikir, "
        "ngelag, lemot, aman",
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
        remarks="tamam, tmm, evet, hayır, yok, peki, dur, bekle, güzel, harika, süper, iyi, "
        "aynen, teşekkürler, sağol, pardon, selam, merhaba, hadi, haydi, ne, neden, nasıl, oha, "
        "vay, of, ya, yani, şey, olur, olmaz, doğru, yanlış, tabii, bilmem, eyvah, helal, zor, "
        "valla, işte, aa, ee, oo, öf, üf, uf, ey, hı, ıh, hu, be, la, yo, sa, bu, şu, pes, pas, "
        "çabuk, hızlı, lütfen, alo, hey, hop, hoppala, yapma, gel, bak, sus, düşün, sakin, yavaş, "
        "tekrar, yine, devam, geldim, buradayım, bravo, yuh, çüş, tüh, aman, hayda, imdat, "
        "olamaz, asla, beyler, kim, nerede, neyse, boşver, dondu, kasıyor",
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
        remarks="да, нет, неа, ага, угу, ок, окей, ладно, хорошо, привет, пока, спасибо, стоп, "
        "стой, погоди, подожди, сейчас, щас, круто, класс, супер, отлично, блин, ой, ого, вау, "
        "ну, что, чё, как, почему, точно, конечно, понятно, ясно, давай, извини, прости, жесть, "
        "капец, норм, думаю, сложно, ура, эх, так, всё, молодец, серьёзно, ай, ау, ах, ох, ух, "
        "эй, фу, фи, ба, во, оп, ха, хе, ля, ща, чо, шо, не, но, же, бы, ты, вы, мы, он, сдаюсь, "
        "сдаться, пас, быстрее, быстро, скорее, живее, алло, алё, ало, пожалуйста, плиз, "
        "помогите, спасите, ещё, заново, опять, снова, го, погнали, поехали, думай, тихо, "
        "спокойно, хватит, нельзя, было, жду, ждём, ходи, лагает, секунду, минутку, черт, эээ, "
        "мда, кто, где, тут, ребят, браво",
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
        remarks="так, ні, ага, угу, ок, окей, гаразд, добре, привіт, бувай, дякую, стоп, стій, "
        "чекай, зачекай, почекай, зараз, круто, клас, супер, чудово, блін, ой, ого, вау, ну, що, "
        "шо, як, чому, точно, звісно, зрозуміло, ясно, давай, вибач, капець, норм, думаю, важко, "
        "ура, все, ай, ах, ох, ех, ух, ей, фу, тю, га, ба, ха, оп, йо, ща, ще, та, не, це, ти, "
        "ви, ми, здаюсь, здаюся, здатися, пас, швидше, швидко, скоріше, хутчіш, алло, ало, агов, "
        "гей, допоможіть, рятуйте, знову, заново, го, погнали, поїхали, нумо, гайда, думай, тихо, "
        "спокійно, досить, було, чекаю, ходи, лагає, секунду, хвилинку, чорт, йой, овва, мда, "
        "хто, де, тут, браво, нє",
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
        remarks="sí, no, vale, hola, adiós, gracias, espera, bien, bueno, buena, genial, claro, "
        "dale, venga, vamos, perdón, uy, ay, qué, cómo, pues, ya, listo, exacto, guau, vaya, ups, "
        "nada, momento, perfecto, verdad, cierto, oye, chao, difícil, trampa, jo, uf, ostras, "
        "órale, ea, ey, ja, je, va, yo, tú, paso, rendirse, rápido, apura, apúrate, corre, anda, "
        "ándale, porfa, socorro, otra, sigue, piensa, tranqui, esperen, esperad, mira, oigan, "
        "hey, holi, buenas, bravo, nunca, jamás, casi, voy, volví, chicos, quién, dónde, joder, "
        "caramba, uff, eso, probando",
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
        remarks="ja, jo, jep, nein, nee, nö, doch, gut, hallo, moin, tschüss, danke, bitte, "
        "warte, moment, stopp, halt, super, toll, geil, krass, genau, stimmt, klar, achso, ach, "
        "hä, was, wie, warum, mist, ups, schade, also, naja, tja, egal, echt, schwer, weiter, "
        "fertig, oje, ey, na, ne, nu, au, ui, hu, hö, du, da, passe, aufgeben, schnell, "
        "schneller, los, komm, mach, hopp, nochmal, wieder, gleich, sofort, ruhig, langsam, denk, "
        "wartet, huhu, hey, servus, tschau, bravo, nie, niemals, fast, leute, wer, wo, verdammt, "
        "boah, oha, puh, uff, aua, jawohl, laggt, so, eben",
    ),
    Language(
        "fr",
        "Français",
        fold,
        "[a-z]+",
        "letters a-z only",
        common_letters="bcdgilmnoprstu",
        noises="(m|pt|x|xpt)dr+|h?eu+h+|heu+|jpp|tkt|stp|jsp",
        remarks="oui, ouais, non, nan, si, d'accord, salut, bonjour, coucou, merci, attends, "
        "attendez, bien, bon, super, génial, bravo, pardon, désolé, quoi, comment, pourquoi, zut, "
        "mince, oups, voilà, ben, bah, bof, allez, vas-y, exact, sérieux, facile, dur, dommage, "
        "ouf, hein, joli, hé, ho, ça, là, tu, je, ba, bé, cc, re, passe, abandonner, j'abandonne, "
        "vite, allô, go, hop, encore, svp, doucement, réfléchis, dépêche, arrête, stop, jamais, "
        "presque, j'arrive, bonsoir, ohé, hey, qui, où, putain, merde, oula, aïe, pff, ouah, "
        "waouh, trop, grave, alors, bref, enfin, voyons",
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
        remarks="sim, não, tá, oi, olá, tchau, obrigado, obrigada, valeu, espera, pera, calma, "
        "boa, bom, legal, fixe, beleza, claro, certo, isso, desculpa, eita, nossa, opa, ué, uau, "
        "poxa, quê, como, vamos, bora, pronto, verdade, sério, difícil, caramba, então, pois, "
        "show, ai, ui, ih, ei, eh, né, pô, xi, vc, eu, tu, já, só, passo, desisto, desistir, "
        "rápido, anda, vai, corre, vamo, alô, peraí, perai, espere, pensa, olha, denovo, outra, "
        "nunca, jamais, quase, voltei, cheguei, gente, cadê, quem, onde, putz, droga, caraca, "
        "vixe, afe, aff, oxe, ufa, eba, oba, travou, testando",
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
        remarks="sì, no, ciao, grazie, prego, aspetta, bene, bello, bella, bravo, brava, ottimo, "
        "certo, esatto, giusto, scusa, dai, vai, boh, mah, beh, cosa, come, perché, allora, ecco, "
        "vabbè, uffa, cavolo, accidenti, davvero, vero, perfetto, difficile, attimo, oddio, "
        "pronto, ma, va, be, bo, io, tu, su, passo, veloce, presto, sbrigati, muoviti, andiamo, "
        "aspettate, aspe, pensa, guarda, senti, basta, mai, quasi, eccomi, subito, raga, ragazzi, "
        "ehi, chi, dove, mannaggia, caspita, uff, ahia, evviva, daje, lagga, magari, niente",
    ),
)
