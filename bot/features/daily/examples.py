"""The example that a puzzle opens with: two words, and a bridge between them."""

from referee.daily.puzzle import Puzzle
from referee.languages import LANGUAGES

EXAMPLES = {
    "en": ("zebra ask kiwi", "moon new window", "tiger red duck"),
    "de": ("Zebra alt Tiger", "Mond dick Kerze", "Apfel leer Rose"),
    "es": ("luna azul libro", "gato oír rosa", "tigre eco oveja"),
    "fr": ("lapin noir robe", "tigre eau usine", "soleil lac cheval"),
    "id": ("kuda air rumah", "buku ular roti", "sapi ikan nasi"),
    "it": ("luna alto orso", "gatto ora amico", "cane eco oliva"),
    "ja": ("ねこ こま まくら", "いぬ ぬの のり", "さくら らく くるま"),
    "ko": ("사과 과자 자동차", "나무 무기 기차", "바다 다리 리본"),
    "pt": ("lua azul livro", "gato ouvir rosa", "tigre eco ovelha"),
    "ru": ("дом мак кошка", "зебра акт тигр", "стол лес собака"),
    "tr": ("kedi ilk kitap", "deniz zor resim", "elma ait tavuk"),
    "uk": ("дім мак кішка", "зебра акт тигр", "стіл ліс собака"),
    "zh": ("大学 学生 生活", "火车 车站 站台", "天空 空气 气球"),
}
SYLLABLE_EXAMPLES = {
    "es": ("luna nave vela", "gato toro rosa", "mesa sapo pollo"),
    "it": ("luna nave vela", "gatto toro rosa", "cane neve vetro"),
    "pt": ("sapo pote tela", "gato tomate teto", "mesa sala lago"),
}


def example_for(puzzle: Puzzle) -> list[str]:
    """The first that has no word of the par route, and no bridge that could stand in for one."""
    key = LANGUAGES[puzzle.language].key
    ends = {(bridge[0], bridge[-1]) for bridge in puzzle.bridges}

    def gives_away(words: list[str]) -> tuple[int, bool]:
        bridge = key(words[1])
        return sum(key(word) in puzzle.route for word in words), (bridge[0], bridge[-1]) in ends

    examples = SYLLABLE_EXAMPLES if puzzle.is_by_syllable else EXAMPLES
    return min(map(str.split, examples[puzzle.language]), key=gives_away)
