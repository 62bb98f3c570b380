"""Fails if a string of the sources reads like a sentence and is not marked, or if {placeholders} differ.

The arguments are xgettext's file of all strings, and then those of the marked ones.
scripts/translations runs it.
"""

import ast
import re
import sys
from pathlib import Path

# Their sentences are comments in certificates, which are for other programs.
CERTIFICATES = re.compile(
    r"src/(automata/script|law/automatic/(digits|fold|prove|reasoner)|law/smt/\w+|law/sums|solve/laws)\.c"
)
ENGLISH = re.compile(
    r"(^|[ .])(the|an|is|are|must|has|have|be|it|this|that|with|cannot|of|too|than|no|only) [a-z%]", re.I
)
WORD_LISTS = re.compile(
    r"^ losing grundy |(\S+ ){8,}\S*[^ -~]|^from on in with|^none from on|^lay place a|^bid the price"
)


def entries(path):
    for entry in Path(path).read_text().split("\n\n")[1:]:
        lines = re.sub(r"(?m)^#.*\n", "", entry).removeprefix("msgid ")
        english, translated = (ast.literal_eval(f"({part})") for part in re.split(r"(?m)^msgstr ", lines))
        yield english, translated, re.findall(r"(\S+):\d+", " ".join(re.findall(r"(?m)^#:.*", entry)))


asserted = {
    message
    for path in Path("src").rglob("*.c")
    for message in re.findall(r'_Static_assert\([^;]*"([^"]*)"\);', path.read_text())
}
marked = asserted | {english for path in sys.argv[2:] for english, _, _ in entries(path)}
faults = [
    f"{files[0]}: not marked for translation: {english!r}"
    for english, _, files in entries(sys.argv[1])
    if english not in marked
    and ENGLISH.search(english)
    and not WORD_LISTS.search(english)
    and not all(map(CERTIFICATES.match, files))
]
for path in ("po/zh.po", "po/page/zh.po"):
    faults += [
        f"{path}: other placeholders, or no Chinese: {english!r}"
        for english, translated, _ in entries(path)
        if sorted(re.findall(r"\{\w+[:.\d]*\}", english)) != sorted(re.findall(r"\{\w+[:.\d]*\}", translated))
        or ENGLISH.search(translated)
    ]
sys.exit("\n".join(faults) or None)
