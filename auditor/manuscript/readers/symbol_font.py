"""The Symbol font, in which Word documents and their PDFs often set signs and Greek letters."""

from __future__ import annotations

_TYPED = "abcdefghijklmnpqrstuwxyzDFGLPQSW-*\xa3\xa5\xae\xb3\xb4\xb8\xb9\xbb\xd7\xa2\xb7"
_PRINTED = "αβχδεφγηιϕκλμνπθρστυωξψζΔΦΓΛΠΘΣΩ−∗≤∞→≥×÷≠≈·′•"
_PRIVATE_USE = 0xF000

# For text that is known to be set in that font.
IN_SYMBOL_FONT = str.maketrans(_TYPED, _PRINTED)
# For any text: Windows gives the font's characters private code points.
FROM_PRIVATE_USE = {_PRIVATE_USE + code: chr(IN_SYMBOL_FONT.get(code, code)) for code in range(0x20, 0xFF)}
