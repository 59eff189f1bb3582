"""Random arguments for a function, as a GM might type them: mostly sound, some untidy, some wrong."""

from native.engine import OMITTED
from warledger.cells import CellError
from warledger.values import Choice, HexPlace, Lookup, Number, Phrase, Text, YesNo

ODD = (None, "", "  ", "nonsense", "s", "*", "K?ight", "~", True, False, -1, 0, 2.5, 1e13, CellError("#N/A"))
WRITTEN_NUMBERS = (
    *(
        "{}",
        " {} ",
        "+{}",
        "- {}",
        "\u2212{}",
        "{} men",
        "{}gp",
        "{} Florins.",
        "{}%",
        "{}.",
        "{} oxen",
        "{}e1",
    ),
    *(
        "1,200",
        "1.200",
        "1 200",
        "1'200",
        "1,200.5",
        "1.200,5",
        "0,5",
        ".5",
        "0.125",
        "1,2,3",
        "12,34,567",
        "1.50E+02",
        "-2e-01",
        "1.E+01",
        "15E+01",
    ),
)
HEXES = (
    "{:02}{:02}",
    "{:03}{:03}",
    "{}.{:02}",
    "{}, {}",
    "#{:02}{:02}",
    "{}-{}",
    "{} / {}",
    "{} {}",
    "{}x{}",
)
KEYS = ("The ford", "Siège d'Orléans", "ÖSTERGÅRD", 'A "quoted" key', "\u2694 raid \U0001f3f0", "城", "a\nb")
LIKELY_MOST = {"attack": 14, "defence": 14, "months": 30, "count": 12, "skills": 5}


def arguments(function, book, random):
    length = random.randint(1, 6)
    height = random.choice([1] * 18 + [2, 4])
    chosen = []
    for parameter in function.parameters:
        if parameter.many:
            chosen.append(block(parameter, book, random, length + (random.random() < 0.02)))
        elif parameter.optional and random.random() < 0.25:
            chosen.append(OMITTED)
        elif height > 1 and random.random() < 0.6:
            chosen.append(block(parameter, book, random, height + (random.random() < 0.1)))
        else:
            chosen.append(value(parameter, book, random))
    while chosen[-1] is OMITTED:
        chosen.pop()
    return chosen


def block(parameter, book, random, length):
    values = [value(parameter, book, random) for _ in range(length)]
    # A range that ends in empty text is cut short by a formula, which takes that for a blank.
    values[-1] = values[-1] if values[-1] != "" else None
    across = length <= 3 and random.random() < 0.2
    return [values] if across else [[each] for each in values]


def value(parameter, book, random):
    if random.random() < (0.02 if parameter.many else 0.06):
        return random.choice(ODD)
    match parameter.kind:
        case Number(low, high, whole):
            return number(low, high, whole, LIKELY_MOST.get(parameter.name, 3000), random)
        case Choice(options=options):
            return untidy(random.choice(options), random)
        case Lookup(catalogue):
            return name_of(getattr(book, catalogue), random)
        case YesNo():
            return random.choice([True, False, 1, 0, "Yes", " no", "Y", "x", "FALSE", "1"])
        case Text():
            return random.choice([f"{untidy(random.choice(KEYS), random)} {random.randrange(999)}", 17, 2.25])
        case HexPlace():
            column, row = (random.randrange(random.choice([30, 30, 150])) for _ in "xy")
            numbers = [column * 100 + row, column + row % 100 / 100]
            return random.choice([*numbers, *(form.format(column, row) for form in HEXES)])
        case Phrase():
            return regiment(book, random, foe=parameter.name == "enemy")
    raise AssertionError(f"no random values for {parameter.kind}")


def number(low, high, whole, likely_most, random):
    if random.random() < 0.02:
        return random.choice([low, high, high + 1])
    most = min(high, likely_most, random.choice([6, 3000, 3000]))
    amount = random.uniform(max(low, -3), most)
    amount = round(amount) if whole else round(amount, random.choice([0, 0, 1, 3]))
    return random.choice(WRITTEN_NUMBERS).format(amount) if random.random() < 0.08 else amount


def untidy(word, random):
    forms = [word.upper(), word.lower(), f" {word}\xa0", word.replace(" ", "  "), f"{word}s", f"\u200b{word}"]
    return random.choice([*forms, word.replace("Infantry", "foot"), *[word] * 8])


def name_of(catalogue, random):
    entry = random.choice(list(catalogue.values()))
    return untidy(random.choice([entry.name, entry.name, *getattr(entry, "aliases", ())]), random)


def regiment(book, random, foe):
    if foe and random.random() < 0.5:
        return random.choice(["Walls", "fort", "Cavalry", "Infantry", "Fortifications", ","])
    base = random.choice(list(book.bases.values()))
    fitting = {name: each for name, each in book.upgrades.items() if base.kind in each.fits}
    words = [name_of({base.name: base}, random)]
    for _ in range(random.choice([0, 1, 1, 2, 2, 3])):
        words.append(name_of(fitting if random.random() < 0.97 else book.upgrades, random))
    words += random.choice([[]] * 20 + [["Infantry"], ["with"], ["Levy"], ["Extra Size"] * 2])
    random.shuffle(words)
    return random.choice([" ", " ", ", ", "+"]).join(words)
