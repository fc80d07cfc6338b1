"""What a header in an imported file says of its column, in any of the bot's languages."""

import re
from enum import Enum, auto

from referee.languages.language import tidy, without_accents


class Heading(Enum):
    """What a column holds. Of the first three, the earlier is the better place to find words."""

    WORDS = auto()
    MESSAGES = auto()
    ENTRIES = auto()
    LAST_WORD = auto()
    PEOPLE = auto()
    OTHER = auto()


_fold = without_accents(spelled_out={"ı": "i", "đ": "d"})
_WORD = (
    "words?|wort|worter|worte|mots?|palabras?|palavras?|parol[ae]|kata|kelime(ler)?|sozcuk(ler)?"
    "|слов[оа]?|từ( ngữ| vựng)?|単語|言葉|ことば|ワード|단어|낱말|词语?|詞語?|单词|單詞|單字|成语"
)
_USED = (
    "all|used|said|played|new|next|chain|history|list[ae]?|of|de|di|delle|des|(benutz|verwende)te"
    "|utilises?|usad[ao]s?|usat[ae]|daftar|terpakai|kullanılan|listesi|список|использованные"
    "|використані|danh sách|đã dùng|使用済み|一覧|リスト|사용한?|사용된|목록|已用|列表"
)
_PATTERNS = {
    Heading.WORDS: f"(({_USED}) ?)*({_WORD})( ?({_USED}))*",
    Heading.MESSAGES: (
        "(message )?(contents?|text)|messages?|msg|nachricht(en)?|inhalt|mensajes?|contenido"
        "|contenu|mensage(m|ns)|conteúdo|messaggio?|contenuto|pesan|mesaj(lar)?|içerik|текст"
        "|сообщени[ея]|повідомлення|tin nhắn|nội dung|メッセージ|内容|內容|本文|메시지|내용"
        "|消息|訊息"
    ),
    Heading.ENTRIES: "entry|entries|terms?|answers?|moves?|chain|used|history",
    Heading.LAST_WORD: "(last|latest|current) ?word",
    Heading.PEOPLE: (
        "((first|last|full|display|discord|user|player|member|author) ?)?(nick)?names?"
        "|(user|player|member|author|sender)s?( ?id)?|who|people|(be)?nutzer(name)?|spieler"
        "|aut(eu|o)re?|nombres?|usu[aá]rios?|jugador(es)?|miembros?|nom|pseudo|utilisateur|joueurs?"
        "|membres?|nome|jogador(es)?|membro|utente|giocatore|nama|pemain|pengguna|anggota|ad|isim"
        "|oyuncu|kullanıcı|üye|имя|ім ?я|игрок|гравець|пользователь|користувач|участник|учасник"
        "|автор|(họ )?tên|người (chơi|dùng)|thành viên|名前|ユーザー名?|プレイヤー|メンバー|이름"
        "|닉네임|사용자|유저|플레이어|멤버|姓名|名字|用户名?|用戶名?|玩家|成员|成員|mitglied"
    ),
    Heading.OTHER: "position|id|no|nr|number|index|rank|date|time(stamp)?|score|points|count|karma",
}
_HEADINGS = {heading: re.compile(_fold(pattern)) for heading, pattern in _PATTERNS.items()}
_LONGEST = 40


def heading_of(cell: str) -> Heading | None:
    """Case, accents and punctuation do not matter, so `Used_Words:` is `used words`."""
    if len(cell) > _LONGEST:
        return None
    name = " ".join(re.findall(r"[^\W_]+", _fold(tidy(cell))))
    return next((heading for heading, names in _HEADINGS.items() if names.fullmatch(name)), None)
