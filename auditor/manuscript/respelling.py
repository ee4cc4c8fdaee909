"""A block's text in the one spelling that the grammar of numbers reads, with the way back to the original."""

from __future__ import annotations

import re
from collections.abc import Callable, Container
from decimal import Decimal
from itertools import pairwise

from auditor.manuscript.document import Block, Kind, Style
from auditor.numbers.notation import DIGIT_GROUP

BLANK = "\ufffc"  # Unicode's stand-in for an object, here for each character that is no part of a number

_SAME = str.maketrans(
    {
        "\u00a0": " ",
        "\u2009": " ",
        "\u200a": " ",
        "\u2005": " ",
        "\u2007": " ",
        "．": ".",
        "％": "%",
        "＜": "<",
        "＞": ">",
        "∗": "*",
        "∙": "·",
    }
    | dict.fromkeys("－﹣˗➖", "−")
    | dict.fromkeys("✕✖⨯", "×")
    | dict.fromkeys("\u2010\u2011\u2012", "-")
)
_LOWERED = str.maketrans("⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+-0123456789")
# After one of these, a dash that stands apart from its digits is their sign and no subtraction.
_BEFORE_SIGN = re.compile(
    r"(?:[=(\[<>≤≥≈∼,;:]|\b(?:is|was|are|were|be|of|to|from|and|or|by|at|than|about|between|reached|CI)) ?$"
)
# Thai, Lao, Hangul, kana and Chinese put no space between a word and a number.
_UNSPACED_LETTER = re.compile("[\u0e01-\u0e4e\u0e81-\u0ece\u3041-\u30ff\u3400-\u9fff\uac00-\ud7a3]")
_INVISIBLE = "[\u00ad\u200b-\u200f\u2060-\u2064\ufeff]+"  # soft hyphens, joiners and marks of direction
_CURRENCIES = "$€£¥₹"
_COMMA_RUN = re.compile(r"(?<!\d)\d+(?:,\d+)+")
_LAKHS = r"(?<![\d.,])(?:(?<=₹)|(?=[\d,]{1,12},0))[1-9]\d?(?:,\d\d){1,3},\d{3}(?!,?\d)"  # as in 1,00,000
_SPELLED_PLAINLY = re.compile(r"(?:[A-Za-z]*+[-(]?\d++(?:\.\d++)?[%)*]*+(?: ?± ?| (?=\()|$))++")  # most cells
_BEFORE_COUNT = re.compile(
    r"""(?:=|\b(?i:of|was|were|is|are|has|had|have|with|among|all|in|on|from|to|for|by|the|than|about|over
    |only|nearly|approximately|totall?ing|[a-z]{3,}ed(?=\ \Z)))\ ?$""",
    re.VERBOSE,
)
_LIST_OF_PERCENTAGES = r"(?<![\w.])\d+(?:\.\d+)?(?=(?:(?:,|,? and|,? or| vs\.?) \d+(?:\.\d+)?){1,9} ?%)"
_COUNTED = re.compile(r"(?<![^\W\d_])[nN](?:_\{[^{}]*\}|_?(?:\d|tot(?:al)?|obs|train|test))? ?= ?$")


class Respelled:
    """Text that is rewritten step by step, and remembers where each character came from."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._origins: list[int] | None = None  # none while every character is in its place

    def origin(self, offset: int) -> int:
        """The offset in the original text."""
        return offset if self._origins is None else self._origins[offset]

    def original(self, start: int, end: int) -> tuple[int, int]:
        """The stretch of the original text."""
        return self.origin(start), self.origin(end - 1) + 1

    def has(self, *pieces: str) -> bool:
        """Whether any of these occurs. Asking is far quicker than a pattern that starts by looking back."""
        return any(piece in self.text for piece in pieces)

    def replace(self, pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> None:
        """Rewrites each match. Characters that stay, and digits above all, keep their origin."""
        pieces: list[str] = []
        origins: list[int] = []
        done = 0
        for match in re.finditer(pattern, self.text):
            new = replacement if isinstance(replacement, str) else replacement(match)
            pieces += [self.text[done : match.start()], new]
            origins += range(done, match.start())
            origins += [match.start() + offset for offset in _alignment(match[0], new)]
            done = match.end()
        if pieces:
            origins += range(done, len(self.text))
            self._origins = [self.origin(offset) for offset in origins]
            self.text = "".join(pieces) + self.text[done:]


def _alignment(old: str, new: str) -> list[int]:
    """For each new character, the old one that it stands for."""
    if len(old) == len(new):
        return list(range(len(old)))
    old, offsets, next_free = old.translate(_LOWERED), [], 0
    for character in new:
        found = old.find(character, next_free)
        next_free = max(next_free, found + 1)
        offsets.append(max(0, next_free - 1))
    return offsets


def respelled(block: Block, text: str, decimal: str, claimed: Container[Decimal]) -> Respelled:
    """`text` is the block's, with blanks. `claimed` settles whether 125,431 is one number or two."""
    if _SPELLED_PLAINLY.fullmatch(text) and decimal == ".":
        return Respelled(text)
    if not text.isascii():
        text = re.sub(r"[\u2007\u2009\u00a0](?<=\d.)(?=\d{3}(?!\d))", DIGIT_GROUP, text).translate(_SAME)
        text = _UNSPACED_LETTER.sub("、", text)
    reading = Respelled(text)
    if re.search(r"\d,\d", text) or decimal == ",":
        _commas(reading, block, decimal, claimed)
    reading.replace(_INVISIBLE, "")
    if re.search(rf"\d[ '’_]\d{{3}}|{DIGIT_GROUP}", reading.text):
        _groups(reading, block, decimal, claimed)
    if re.search(r"\.\d{3}\.\d{3}", reading.text):  # no decimal has two points
        reading.replace(r"(?<![\w.,])[1-9]\d{0,2}(?:\.\d{3}){2,}(?!\.?\d)", _grouped)
    if reading.has("·"):
        reading.replace(r"(?<![\d.·])\d++(?:\.\d++)?(?:·\d++(?:\.\d++)?)+[\^⁻⁰¹²³⁴-⁹]?", _raised_point)
    _scripts(reading)
    if reading.has(*_CURRENCIES):
        _currencies(reading)
    if re.search(r"\d[ .]?[eE][-+−–^]", reading.text):
        reading.replace(r"(?<=\d)[ .]?[eE](?:[-+−–]\d{1,3}(?!\.?\d)|\^\{[-−–](?:[3-9]|\d\d)\})", _exponent)
    if re.search(r"10(?:[ eE]?[-−–]|[(*+eE\d]| [\^\d])", reading.text):
        _powers(reading, block, claimed)
    _signs(reading, block)
    if claimed and reading.has("%"):
        reading.replace(_LIST_OF_PERCENTAGES, lambda item: _shared_percent(item[0], claimed))
    return reading


def _scripts(reading: Respelled) -> None:
    if reading.has(*"⁰¹²³⁴⁵⁶⁷⁸⁹"):
        reading.replace("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda raised: f"^{{{raised[0].translate(_LOWERED)}}}")
    if reading.has("}_{", "}^{"):
        reading.replace(
            r"(?<=\d)\^\{[-+−][^{}]*\}_\{[-+−][^{}]*\}|(?<=\d)_\{[-+−][^{}]*\}\^\{[-+−][^{}]*\}", _errors
        )
        reading.replace(r"(?<![^ =(])\^\{[\d.]+\}_\{[\d.]+\}(?! ?[A-Z])", _fraction)


def _currencies(reading: Respelled) -> None:
    """Takes them out from between a sign and its digits."""
    reading.replace(rf"(?:(?<=[-−–])|(?<=[-−–] ))[A-Z]{{0,3}}[{_CURRENCIES}] ?(?=\.?\d)", "")
    reading.replace(rf"(?<=\w)[{_CURRENCIES}](?=[-−]?\.?\d)", " ")
    reading.replace(rf"[{_CURRENCIES}](?=[-−]?\.?\d)", "")


def _signs(reading: Respelled, block: Block) -> None:
    if reading.has("plus", "+/", "+-", "+−"):
        reading.replace(r"\bplus or minus\b|\+/[-−–]|(?<=\d )\+[-−](?= ?\.?\d)", "±")
    if reading.has("⁻"):
        reading.replace(r"(?<![\w}])⁻(?=\.?\d)", "−")
    if reading.has("—", "―"):  # it is a sign where no punctuation could stand
        reading.replace(r"(?:^|(?<=[=(\[])|(?<=[=<>] )|(?<=\bwas )|(?<=\bof ))[—―](?=\d*\.\d)", "−")
    if reading.has("CI", "MD"):
        reading.replace(r"(?:(?<=\bCI)|(?<=MD))[-−](?=\d*\.\d)", " -")
    if reading.has("--"):  # in -0.5--0.2, one hyphen joins the range and the other is a sign
        reading.replace(r"(?<![\w-])-[\d.]+--(?=\.?\d)", lambda start: start[0].removesuffix("--") + "–-")
    if reading.has("- ", "− ", "– ", "inus ", "negative "):
        reading.replace(
            r"(?:[-−–] |\b(?:[Mm]inus|negative) )(?=\.?\d)", lambda dash: _sign(dash, block, reading)
        )


def _shared_percent(item: str, claimed: Container[Decimal]) -> str:
    """In "5, 6 and 7%", a claim may print the sign with each number."""
    is_percentage = Decimal(item).scaleb(-2) in claimed and Decimal(item) not in claimed
    return f"{item}%" if is_percentage else item


def _raised_point(digits: re.Match[str]) -> str:
    """Some journals raise the decimal point. It multiplies in 2·3·5, 0.5·8 and 3·10^{8}."""
    has_flat_power = re.match(r"·10[-−–]\d++(?!·)", digits.string[digits.end() - 3 : digits.end() + 6])
    if has_flat_power or re.search(r"·10[\^⁻⁰¹²³⁴-⁹]", digits[0]):  # as in 2·5·10^{3}
        mantissa, _, power = digits[0].rpartition("·")
        return f"{mantissa.replace('·', '.')}·{power}"
    is_product = digits[0].count("·") > 1 or "." in digits[0]
    return digits[0] if is_product else digits[0].replace("·", ".")


def _groups(reading: Respelled, block: Block, decimal: str, claimed: Container[Decimal]) -> None:
    """Thousands that spaces or apostrophes part."""
    reading.replace(rf"(?<!\d){DIGIT_GROUP}|{DIGIT_GROUP}(?!\d)", " ")
    if block.kind is Kind.CELL and re.fullmatch(r"\W?[1-9]\d{0,2}(?: \d{3})+(?:\.\d+)?", reading.text):
        reading.replace(r"(?<=\d) ", DIGIT_GROUP)
    reading.replace(r"(?<![\d.,])[1-9]\d{0,2} 0\d\d(?: \d{3})*(?![\d.]\d|\d)", _grouped)
    reading.replace(r"(?<![\w.,°])[1-9]\d{0,2}(?:['’_]\d{3})+(?!\d)", _grouped)
    reading.replace(
        r"(?<![\d.,])[1-9]\d{0,2}(?: \d{3})+(?!\d)", lambda groups: _spaced_groups(groups, decimal, claimed)
    )


def _grouped(number: re.Match[str]) -> str:
    return re.sub(r"\D", DIGIT_GROUP, number[0])


def _spaced_groups(groups: re.Match[str], decimal: str, claimed: Container[Decimal]) -> str:
    """An ordinary space may part thousands, as in "n = 46 218", or two numbers, as in "day 3 120 mice"."""
    text, start, end = groups.string, groups.start(), groups.end()
    if Decimal(groups[0].replace(" ", "")) in claimed:
        return _grouped(groups)
    is_expected = decimal == "," or _BEFORE_COUNT.search(text, max(0, start - 16), start)
    if is_expected and not re.match(r" ?[-\d%]", text[end : end + 2]):
        return _grouped(groups)
    return groups[0]


def _exponent(exponent: re.Match[str]) -> str:
    """For 5 E–4, 5.e-4, and 5e^{-4} as authors set a learning rate. In 2e^{-1}, e is Euler's."""
    return re.sub(r"[ .^{}]", "", exponent[0]).replace("–", "-")


def _fraction(scripts: re.Match[str]) -> str:
    """In a PDF, a small fraction looks like two scripts on nothing."""
    return re.sub(r"[\^{}]", "", scripts[0]).replace("_", "/")


def _errors(scripts: re.Match[str]) -> str:
    """Asymmetric errors, as numbers of their own."""
    return re.sub(r"[_^{}]", " ", scripts[0])


def _powers(reading: Respelled, block: Block, claimed: Container[Decimal]) -> None:
    """Text that was exported or copied has lost the height of its exponents."""

    def raised(match: re.Match[str]) -> str:
        if block.has_style(Style.MATH, reading.origin(match.end() - 1)):  # a formula has its heights
            return match[0]
        return f"{match[1]}^{{{match.groups()[-1]}}}"

    def power_or_product(match: re.Match[str]) -> str:
        """2.5 × 105 may be either. A claim settles it, or else whether it looks like scientific notation."""
        factor = match["factor"]
        if Decimal(factor).scaleb(int(match[3])) not in claimed:
            is_scientific = "." in factor and match[3] != "24"  # 1024 is a size
            if not is_scientific or Decimal(f"10{match[3]}") in claimed:
                return match[0]
        return raised(match)

    reading.replace(r"(?<=\d)( ?[×xX*·⋅] ?10)(?: \^ ?)?\(([-−–]?\d{1,3})\)", raised)  # as PubMed writes it
    reading.replace(r"(?<=\d)( ?[×xX*·⋅] ?10) \^ ?([-−–]?\d{1,3})(?!\.?\d)", raised)
    reading.replace(r"(?<=\d)( ?× ?10) ([2-9]|1\d)(?= [a-zA-Z]|[.,;)](?!\d)|$)", raised)
    reading.replace(r"(?<=\d)( ?[×xX*·⋅] ?10)[ eE]?([-−–] ?\d{1,3})(?![\d%]|\.\d)", raised)
    reading.replace(r"(?<=\d)( ?[×xX] ?10)[eE+](\d{1,2})(?![\d%]|\.\d)", raised)
    reading.replace(r"(?<![\w.,])(10)(−[1-9])(?= [^\W\d])", raised)
    reading.replace(
        r"(?<![\d.])((?P<factor>\d(?:\.\d{1,20})?) ?[×x] ?10)([2-9]|[12]\d)(?![\d%]|[.,]\d| ?[×=] ?\d)",
        power_or_product,
    )
    reading.replace(r"(?<!\d)(10)\*\*([-−]?\d{1,3})(?!\d)", raised)
    reading.replace(r"(?<=[=<>≤≥≈∼])( ?10)(−\d{1,3}|[-–][1-9])(?![\d%]|\.\d)", raised)  # no range runs down
    reading.replace(r"(\b[pP] ?[=<≤] ?10)([-–]\d{1,3})(?![\d%]|\.\d)", raised)


def _sign(dash: re.Match[str], block: Block, reading: Respelled) -> str:
    start, origin = dash.start(), reading.origin(dash.start())
    opens_formula = any(mark.style is Style.MATH and mark.start == origin for mark in block.marks)
    opens_block = start == 0 and (block.kind is Kind.CELL or dash[0][0] not in "-–")  # or it is a bullet
    lead = _BEFORE_SIGN.search(dash.string, max(0, start - 10), start)
    is_decimal = re.match(r"\d*\.\d", dash.string[dash.end() : dash.end() + 12])
    if lead and dash[0][0] == "–" and lead[0].strip() not in "=([<>≤≥≈" and not is_decimal:
        lead = None  # punctuation, more likely
    follows_number = re.search(r"\d ?$", dash.string[max(0, start - 2) : start])
    # After a word, "mean − 2 SD" subtracts, and "slope − 0.3" is how some publishers set a sign.
    before = dash.string[max(0, start - 4) : start]
    follows_word = dash[0] in ("− ", "minus ") and is_decimal and re.search("(?:[a-z]{3}|[A-Z]{2}) $", before)
    if dash[0] == "Minus ":
        return "-"
    if dash[0] == "negative " and not is_decimal:  # as in "and negative 3 days later"
        return dash[0]
    if follows_word and not block.has_style(Style.MATH, origin):
        return "-"
    if lead or opens_block or (opens_formula and not follows_number):
        return "-"
    return dash[0]


def _commas(reading: Respelled, block: Block, decimal: str, claimed: Container[Decimal]) -> None:
    """Leaves a comma only between thousands, and puts ; between the numbers of a list."""

    def rewritten(run: re.Match[str]) -> str:
        text, start, groups = run.string, run.start(), run[0].split(",")
        follows_point = bool(re.search(r"\d\.$", text[max(0, start - 2) : start]))
        function = "F" if decimal == "," else "[A-Za-z]"
        is_degrees = bool(re.search(rf"{function}\($", text[max(0, start - 2) : start]))  # as in F(2,120)
        comma = reading.origin(start + len(groups[0]))
        is_tight = block.spans(comma, comma + 1)[0].text in ("{,}", ",\\!")  # which no list has
        if len(groups) == 2 and not follows_point and not is_degrees:
            is_decimal = decimal == "," and not re.match(r"\.\d", text[run.end() : run.end() + 2])
            if is_decimal or (is_tight and not _are_thousands(groups)):
                return run[0].replace(",", ".")
        if follows_point or is_degrees or not _are_thousands(groups):
            return run[0].replace(",", ";")
        is_one = is_tight or Decimal("".join(groups)) in claimed or not _enumerates(run, groups)
        return run[0] if is_one else run[0].replace(",", ";")

    def thousands(number: re.Match[str]) -> str:
        is_formula = block.has_style(Style.MATH, number.start())
        return number[0] if is_formula else number[0].replace(".", DIGIT_GROUP)

    if decimal == ",":
        reading.text = re.sub(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?!\d|\.\d)", thousands, reading.text)
        reading.text = re.sub(r"(?<=[ =<>(−-]),(?=\d)", ".", reading.text)  # as in p = ,034
    reading.replace(_LAKHS, lambda number: number[0].replace(",", ""))
    reading.text = _COMMA_RUN.sub(rewritten, reading.text)


def _are_thousands(groups: list[str]) -> bool:
    first, *rest = groups
    return len(first) <= 3 and first[0] != "0" and len(rest) < 20 and all(len(group) == 3 for group in rest)


def _enumerates(run: re.Match[str], groups: list[str]) -> bool:
    """Whether groups that could be thousands are a list, as in k=320,400 or {137,211}."""
    text, start = run.string, run.start()
    if any(group[0] == "0" for group in groups):
        return False
    numbers = [int(group) for group in groups]
    if not all(0.1 <= second / first <= 10 for first, second in pairwise(numbers)):
        return False
    before, after = text[max(0, start - 3) : start].rstrip()[-1:], text[run.end() : run.end() + 2]
    if before in ("∈", "{", "[") or after == ",…":
        return True
    if before != "=" and (before, after[:1]) != ("(", ")"):
        return False
    if len(numbers) > 2:
        return numbers in (sorted(numbers), sorted(numbers, reverse=True))
    are_round = all(number % 10 == 0 or number % 25 == 0 or number % 16 == 0 for number in numbers)
    return are_round and not _COUNTED.search(text, max(0, start - 30), start)
