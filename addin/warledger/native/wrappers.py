"""The names that a GM calls. Each reads its arguments and spreads over ranges as `Function.call` does."""

from warledger.functions.declaration import HEADINGS, Function, Parameter
from warledger.native.kinds import unless_blank
from warledger.native.notation import BAD, call, let, literal
from warledger.native.translator import Translator
from warledger.values import Phrase

DEFINITIONS = {
    # A single value, row or column goes with every row and column.
    "pick": """LAMBDA(given, down, across, IF(OR(ISREF(given), TYPE(given)=64),
        INDEX(given, MIN(down, ROWS(given)), MIN(across, COLUMNS(given))), given))""",
    "nth": "LAMBDA(given, at, _wl_pick(given, INT((at-1)/COLUMNS(given))+1, MOD(at-1, COLUMNS(given))+1))",
    "last_row": """LAMBDA(given, IF(ROWS(given)=1, 1, REDUCE(1, SEQUENCE(COLUMNS(given)), LAMBDA(so_far, at,
        MAX(so_far, IFERROR(XMATCH(TRUE, IFERROR(INDEX(given, 0, at)<>"", TRUE), 0, -1), 1))))))""",
    "agree": "LAMBDA(sizes, SUM((sizes>1)*(sizes<MAX(sizes)))=0)",
    "filled": 'LAMBDA(given, at, IFERROR(_wl_tidy(_wl_nth(given, at)&"")<>"", TRUE))',
    "heading": f"""LAMBDA(given, at,
        IFERROR(OR(_wl_stem(_wl_tidy(_wl_nth(given, at)&""))={literal(HEADINGS)}), FALSE))""",
}


def wrapper(function: Function, translator: Translator) -> str:
    lists = [each for each in function.parameters if each.many]
    singles = [each for each in function.parameters if not each.many]
    names = {
        f"{each.name}_given": f'IF(ISOMITTED({each.name}), "", {each.name})' for each in function.parameters
    }
    if lists:
        names |= _lists(lists, translator)
    values = {
        f"{each.name}_read": _reading(each, f"_wl_pick({each.name}_given, down, across)", translator)
        for each in singles
    }
    result = call(translator.name_of(function.rule), *(f"{each.name}_read" for each in function.parameters))
    if singles:
        names["result_at"] = call("LAMBDA", "down", "across", let(values, _checked(singles, result)))
        result = _spread([f"{each.name}_given" for each in singles])
    if lists:
        result = _checked(lists, result)
    declared = [f"[{each.name}]" if each.optional else each.name for each in function.parameters]
    return call("LAMBDA", *declared, let(names, result))


def _checked(parameters: list[Parameter], result: str) -> str:
    """A rule may never look at an argument, which must be sound all the same."""
    values = [f"SUM(LEN({each.name}_read))" if each.many else f"{each.name}_read" for each in parameters]
    return call("IF", call("OR", *(f"ISERROR({value})" for value in values)), BAD, result)


def _reading(parameter: Parameter, given: str, translator: Translator) -> str:
    if isinstance(parameter.kind, Phrase):
        meaning = call(translator.name_of(parameter.kind.reader), "_wl_text(typed)")
    else:
        meaning = translator.sources.meaning(parameter.kind)
    default = translator.constant(parameter.default).formula if parameter.optional else BAD
    return unless_blank(given, meaning, default)


def _spread(arguments: list[str]) -> str:
    def every(measure: str) -> list[str]:
        return [call(measure, argument) for argument in arguments]

    sizes = {"heights": call("VSTACK", *every("ROWS")), "widths": call("VSTACK", *every("COLUMNS"))}
    height = call("MAX", *every("_wl_last_row"))
    many = (
        f"MAKEARRAY({height}, MAX(widths), LAMBDA(each_row, each_column, result_at(each_row, each_column)))"
    )
    checked = call("IF", "AND(_wl_agree(heights), _wl_agree(widths))", many, BAD)
    return let(sizes, call("IF", "MAX(heights, widths)=1", "result_at(1, 1)", checked))


def _lists(parameters: list[Parameter], translator: Translator) -> dict[str, str]:
    """The ranges that run side by side, without blank lines or a heading."""
    given = [f"{each.name}_given" for each in parameters]
    sizes = [f"ROWS({each})*COLUMNS({each})" for each in given]
    longest = call("MAX", *(f"_wl_last_row({each})*COLUMNS({each})" for each in given))
    filled = call("OR", *(f"_wl_filled({each}, at)" for each in given))
    names = {
        "places": call("IF", f"{call('MIN', *sizes)}={call('MAX', *sizes)}", f"SEQUENCE({longest})", BAD),
        "in_use": f"FILTER(places, MAP(places, LAMBDA(at, {filled})))",
        "lines": f"IF(_wl_heading({given[0]}, INDEX(in_use, 1, 1)), DROP(in_use, 1), in_use)",
    }
    for each in parameters:
        item = _reading(each, f"_wl_nth({each.name}_given, at)", translator)
        names[f"{each.name}_read"] = f"VSTACK(0, MAP(lines, LAMBDA(at, {item})))"
    return names
