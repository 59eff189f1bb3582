"""The formulas that read what a GM typed, as `warledger.values` and `warledger_rules.names` do."""

from warledger.native.notation import BAD, call, let, literal, replaced
from warledger.native.shapes import packed
from warledger.values import MINUS_SIGNS, NO_WORDS, UNITS, YES_WORDS
from warledger_rules.hexes import Place
from warledger_rules.names import PLURALS, SPELLINGS

_SPACES = dict.fromkeys("\t\n\r\xa0\u2009\u202f\u3000", " ") | dict.fromkeys("\u200b\ufeff", "")
_DIGITS = dict.fromkeys("012345678", "9")
# Each word has a space of its own on both sides. A line break ends one that has lost its plural.
_STEM = {
    **{f" {typed} ": f" {meant} " for typed, meant in SPELLINGS.items()},
    **{f"{plural} ": f"{singular}\n" for plural, singular in PLURALS},
    "\n": " ",
    "  ": " ",
}
_HEX_MARKS = dict.fromkeys("-,/:", ".") | {" .": ".", ". ": ".", " ": "."}
_APOSTROPHES = {"\u2019": "'"}
_FOLDED = replaced("LOWER(words)", _APOSTROPHES | {" ": "  "})
_PADDED = f'" "&{_FOLDED}&" "'


def unless_blank(given: str, reading: str, default: str) -> str:
    """`reading` is a formula for the meaning of `typed`, which is what is `given` without stray spaces."""
    names = {"given": given, "typed": "IF(ISTEXT(given), _wl_tidy(given), given)"}
    return let(names, call("IF", "LEN(typed)=0", default, reading))


def row_of(word: str, names: str) -> str:
    """Most words are typed just as they are listed, and that is far quicker to find."""
    return f"IFERROR(XMATCH({word}, {names}), _wl_row_by_stem({word}, {names}))"


DEFINITIONS = {
    "tidy": f"LAMBDA(words, TRIM({replaced('words', _SPACES)}))",
    "stem": f"""LAMBDA(words,
        LET(padded, {replaced(_PADDED, _STEM)}, MID(padded, 2, LEN(padded)-2)))""",
    # The same in every language, whatever its decimal mark and its word for TRUE.
    "text": """LAMBDA(typed, IF(ISTEXT(typed), typed,
        IF(ISNUMBER(typed), SUBSTITUTE(typed&"", MID(1/2&"", 2, 1), "."), IF(typed, "True", "False"))))""",
    "yes_no": f"""LAMBDA(typed, LET(word, _wl_text(typed),
        IF(OR(word={literal(YES_WORDS)}), TRUE, IF(OR(word={literal(NO_WORDS)}), FALSE, {BAD}))))""",
    "row_by_stem": f"""LAMBDA(typed, names, LET(word, _wl_stem(_wl_text(typed)),
        IF(word="", {BAD}, XMATCH(word, _wl_stem(_wl_tidy(names&""))))))""",
    "choice": f"LAMBDA(typed, options, INDEX(options, {row_of('typed', 'options')}, 1))",
    "choices": """LAMBDA(typed, options,
        REDUCE(0, TEXTSPLIT(_wl_text(typed), , {",";";"}, TRUE), LAMBDA(so_far, piece,
            IF(TRIM(piece)="", so_far, VSTACK(so_far, _wl_choice(TRIM(piece), options))))))""",
    "number": f"""LAMBDA(typed, least, most, whole,
        LET(amount, IF(ISTEXT(typed), _wl_written_number(typed, most), IF(ISNUMBER(typed), typed, {BAD})),
            IF(OR(amount<least, amount>most), {BAD},
                IF(whole, IF(ABS(amount-ROUND(amount, 0))>1E-9, {BAD}, ROUND(amount, 0)), amount))))""",
    "shape": f"LAMBDA(digits, {replaced('digits', _DIGITS)})",
    "written_number": f"""LAMBDA(typed, most, LET(
        plain, {replaced("LOWER(typed)", _APOSTROPHES | dict.fromkeys(MINUS_SIGNS, "-"))},
        shape, _wl_shape(MID(plain, 1+(LEFT(plain, 1)="-"), LEN(plain))),
        before_power, IF(LEN(shape)>6, "9."&REPT("9", LEN(shape)-6), "9"),
        IF(OR(shape=before_power&{{"e+99";"e-99"}}), NUMBERVALUE(plain, ".", ","),
            _wl_amount(plain, most))))""",
    "amount": f"""LAMBDA(plain, most, LET(
        units, VSTACK("%", {literal(UNITS)}, {literal(UNITS)}&"."),
        unit_length, MAX(LEN(units)*(RIGHT(plain, LEN(units))=units)),
        signed, OR(LEFT(plain, 1)={{"+";"-"}}),
        digits, TRIM(MID(plain, 1+signed, MAX(0, LEN(plain)-signed-unit_length))),
        shape, _wl_shape(digits),
        unclear, AND(LEFT(digits, 1)<>"0", OR(most<1000, RIGHT(shape, 4)=".999"),
            OR(SUBSTITUTE(shape, ",", ".")={{"9.999";"99.999";"999.999"}})),
        amount, IFERROR(_wl_notation(digits, ".", ","), _wl_notation(digits, ",", ".")),
        IF(OR(unclear, AND(RIGHT(shape, 1)<>"9", RIGHT(shape, 2)<>"9.")), {BAD},
            IF(LEFT(plain, 1)="-", -amount, amount)/IF(RIGHT(plain, 1)="%", 100, 1))))""",
    # Digits with that decimal mark, and perhaps with thousands set apart by the other mark, ' or a space.
    "notation": f"""LAMBDA(digits, point, other, LET(
        whole, TEXTBEFORE(digits&point, point),
        fraction, MID(digits, LEN(whole)+2, LEN(digits)),
        shape, _wl_shape(whole),
        apart, LEFT(SUBSTITUTE(shape, "9", ""), 1),
        grouped, AND(OR(apart=other, apart=" ", apart="'"), LEFT(shape, 1)="9", LEFT(whole, 1)<>"0",
            shape=RIGHT(REPT(apart&"999", LEN(shape)), LEN(shape))),
        IF(AND(OR(apart="", grouped), _wl_shape(fraction)=REPT("9", LEN(fraction))),
            NUMBERVALUE("0"&IF(grouped, SUBSTITUTE(whole, apart, ""), whole)&"."&fraction&"0", ".", ","),
            {BAD})))""",
    # 03.10 arrives as 3.1.
    "hex": f"""LAMBDA(typed, LET(
        hundredths, IF(ISNUMBER(typed), ROUND(typed*100, 6), 0),
        word, IF(AND(hundredths=INT(hundredths), MOD(hundredths, 100)>0),
            INT(typed)&"."&RIGHT("0"&MOD(hundredths, 100), 2), _wl_text(typed)),
        marks, {replaced("word", {"'": "", "#": ""})},
        digits, {replaced("marks", _HEX_MARKS)},
        across, TEXTBEFORE(digits&".", "."),
        down, MID(digits, LEN(across)+2, 9),
        size, IF(LEN(digits)>4, 1000, 100),
        IF(RIGHT(word, LEN(marks))<>marks, {BAD},
            IF(AND(OR(_wl_shape(across)={{"9";"99";"999"}}), OR(_wl_shape(down)={{"9";"99";"999"}})),
                {packed(Place, ("VALUE(across)", "VALUE(down)"))},
                IF(AND(LEN(digits)<7, _wl_shape(digits)=REPT("9", MAX(1, LEN(digits)))),
                    {packed(Place, ("INT(VALUE(digits)/size)", "MOD(VALUE(digits), size)"))}, {BAD})))))""",
}
