"""Print the katakana words of SudachiDict, one a line."""

import re

from sudachipy import Dictionary


def is_slip(word: str, usual: str) -> bool:
    """Say whether the entry is a common slip: kana swapped (シュミレーション) or left out (ドキメント)."""
    shortened = {
        usual[:at] + usual[at + 1 :] for at, kana in enumerate(usual[:-1]) if kana not in "・ーッァィゥェォアイウエオ"
    }
    return word != usual and (sorted(word) == sorted(usual) or word in shortened)


def main() -> None:
    entries = ((entry.surface(), entry) for entry in Dictionary(dict="core").entries())
    katakana = ((word, entry) for word, entry in entries if re.fullmatch("[ァ-ヺー]{3,12}", word))
    print(*sorted({word for word, entry in katakana if not is_slip(word, entry.normalized_form())}), sep="\n")


if __name__ == "__main__":
    main()
