"""Print the katakana words of SudachiDict, one a line."""

import re

from sudachipy import Dictionary


def main() -> None:
    words = set()
    for entry in Dictionary(dict="core").entries():
        word, usual = entry.surface(), entry.normalized_form()
        # It also lists common transpositions, such as シュミレーション.
        if re.fullmatch("[ァ-ヺー]{3,12}", word) and (word == usual or sorted(word) != sorted(usual)):
            words.add(word)
    print(*sorted(words), sep="\n")


if __name__ == "__main__":
    main()
