"""The tables that hold the campaign's state."""

from warledger.schema.declaration import KEPT, REQUIRED, Column, Table, live
from warledger.schema.kinds import HexId, Listed, Name, Named, RegimentType, Several
from warledger.schema.orders import OrderText
from warledger.values import LARGEST, Choice, Month, Number, Text, YesNo
from warledger_rules import campaign as model
from warledger_rules.house import COMBINED, DICE, LEVELS, MALAAN, MAPS, PRINCES, RATINGS, SKM
from warledger_rules.levels import ACTIVITIES
from warledger_rules.orders import FORCE_ORDERS, TURNS, UNIT_ORDERS
from warledger_rules.prices import CONTRACTS, GOLD, RESOURCE
from warledger_rules.regiments import TACTICS

AMOUNT, COUNT, SHARE, FLAG = Number(), Number(high=1e9, whole=True), Number(high=1), YesNo()
LEVEL = Number(-100, 100)
REALM, TROOP, SKILLS, HEXES_IN_ORDER = (
    Named("realm"),
    Listed("troops"),
    Several(Listed("skills")),
    Several(HexId()),
)
FORCE_ORDER = OrderText(FORCE_ORDERS)
WITH_MEN = LEVELS | SKM

_OWNER = ("Owner", "Kingdom", "Nation", "Faction", "Player", "Side", "Country")
_TYPE = ("Troop type", "Unit type", "Class", "Kind")

# fmt: off
REALMS = Table("Realms", model.Realm, "realms", "Each realm's treasury and relations.", names="realm", columns=(
    Column("Realm", "name", Name("realm"), "The realm's name.", REQUIRED, aliases=("Name", *_OWNER)),
    Column("Gold", "gold", Number(-LARGEST), "Its treasury, in florins in Princes. A debt has a minus.",
           aliases=("Treasury", "Florins", "Money", "GP")),
    Column("Subsistence", "subsistence", AMOUNT, "Food in store.", games=RATINGS),
    Column("Resource", "resource", AMOUNT, "Materials in store.", games=RATINGS),
    Column("Ministry", "ministry", Number(high=30, whole=True), "Hexes that a supply train can reach.", games=RATINGS),
    Column("Population", "population", COUNT, "All its people, soldiers included.", REQUIRED, MALAAN),
    Column("Income", "income", AMOUNT, "Gold a month, before the penalty for a large army.", games=MALAAN),
    Column("At war with", "enemies", Several(REALM), "Realms, with commas. One side's word is enough.", games=MAPS,
           aliases=("Enemies",)),
    Column("Allies", "allies", Several(REALM), "Realms that fight beside it. All others are neutral.", games=MAPS),
    Column("Liege", "liege", REALM, "The realm whose vassal it is. They share their wars.", games=PRINCES),
    Column("Tribute", "tribute", SHARE, "The share of its taxes that goes to its liege.", games=PRINCES),
    Column("Levies", "levies", COUNT, "Levies that it can still raise this year.", games=PRINCES),
    Column("Veterans", "veterans", COUNT, "Each can found a professional regiment.", games=PRINCES),
    Column("Engineers", "engineers", COUNT, "For siege engines and cannons.", games=PRINCES),
    Column("Sailors", "sailors", COUNT, "For ships.", games=PRINCES),
    live("Men", "SUMIFS(Roster[Men],Roster[Realm],[@Realm])", "Its fit men, reserves included.", WITH_MEN),
    live("Families", "SUMIFS(Hexes[Families],Hexes[Owner],[@Realm])", "Families in its hexes.", RATINGS),
    live("Parcels", "SUMIFS(Hexes[Parcels],Hexes[Owner],[@Realm])", "Parcels of land in its hexes.", PRINCES),
    live("Income lost", 'IF([@Population]>0,INCOME_PENALTY(SUMIFS(Roster[Men],Roster[Realm],[@Realm],Roster[Contract],"<>Band"),[@Population]),0)',
         "The share of its income that its army costs.", MALAAN),
))

ROSTER = Table("Roster", model.Unit, "units", "Every unit. One that is lost keeps its row.", names="unit", columns=(
    Column("Unit", "name", Name("unit"), "The unit's name, which no other unit has.", REQUIRED,
           aliases=("Name", "Unit name", "Regiment", "Company")),
    Column("Realm", "realm", REALM, "Whose it is.", REQUIRED, aliases=_OWNER),
    Column("Force", "force", Named("force"), "The force that it marches or musters with.", games=MAPS,
           aliases=("Army", "Host", "Group", "Command")),
    Column("Type", "type", TROOP, "A row of the Troops sheet.", REQUIRED, WITH_MEN, aliases=_TYPE),
    Column("Type", "type", RegimentType(), "A base type and its upgrades, such as Levy Archer.", REQUIRED, PRINCES,
           aliases=_TYPE),
    Column("Men", "men", COUNT, "Its fit men.", REQUIRED, WITH_MEN,
           aliases=("Count", "Size", "Troops", "Soldiers", "Number", "Headcount", "Strength", "Qty")),
    Column("Level", "level", LEVEL, "Its mean level. Blank is 0.", games=LEVELS,
           aliases=("Lvl", "Lv", "Average level", "Avg level")),
    Column("XP", "xp", COUNT, "Experience to spend.", games=PRINCES, aliases=("Experience",)),
    Column("Status", "status", Choice("status", model.STATUSES), "Army unless given. Reserves draw no pay.",
           games=RATINGS),
    Column("Status", "status", Choice("status", (model.ARMY, model.LOST, model.DISBANDED)), "Army unless given.",
           games=MALAAN | PRINCES),
    Column("Activity", "activity", Choice("activity", ACTIVITIES), "What it does every month until changed.",
           games=LEVELS, aliases=("Action", "Duty")),
    Column("Order", "order", OrderText(UNIT_ORDERS), "Something to do once, such as Disband.", monthly=True),
    Column("Sorties", "sorties", Number(high=1000, whole=True), "Battles fought this month.", games=MALAAN,
           monthly=True),
    Column("Losses", "losses", COUNT, "Men lost this month.", games=MALAAN, monthly=True),
    live("Pay", 'IF(OR([@Type]="",[@Men]=0,[@Status]="Reserve"),0,UPKEEP([@Type],[@Men]))',
         "Gold a month, before any mercenary fee.", RATINGS),
    live("Strength", 'IF([@Type]="",0,REGIMENT_STRENGTH([@Type]))', "In attack, before terrain.", PRINCES),
    live("Upkeep", 'IF([@Type]="",0,REGIMENT_UPKEEP([@Type]))', "Florins a quarter.", PRINCES),
    Column("Skills", "skills", SKILLS, "Skills beyond those of its type, with commas.", games=LEVELS),
    Column("Studying", "studying", Listed("troops", "skills"), "The type or skill that Study works towards.",
           games=LEVELS),
    Column("Contract", "contract", Choice("contract", CONTRACTS), "Band or Free agent, for mercenaries.", games=LEVELS),
    Column("Price", "price", AMOUNT, "The mercenaries' haggled fee for a month.", games=LEVELS),
    Column("Sortie price", "sortie_price", AMOUNT, "Their haggled fee for a battle.", games=LEVELS),
    Column("Wounded", "wounded", COUNT, "They return after a month in supply.", KEPT, RATINGS),
    Column("Demoralised", "demoralised", FLAG, "It fights at disadvantage until paid and fed.", KEPT, RATINGS),
    Column("Hungry months", "hungry_months", COUNT, "Months in a row without enough food.", KEPT, RATINGS),
    Column("Remounts as", "remounts_as", TROOP, "What it was before it ate its horses.", KEPT, RATINGS),
    Column("Months studied", "months_studied", COUNT, "Towards its next skill.", KEPT, LEVELS),
    Column("Upgrading to", "upgrading_to", RegimentType(), "What it will be as next season opens.", KEPT, PRINCES),
    Column("XP due", "xp_due", COUNT, "Earned this quarter, and given at its end.", KEPT, PRINCES),
    Column("Has fought", "has_fought", FLAG, "A levy that has fought leaves a veteran when disbanded.", KEPT, PRINCES),
    Column("Unpaid", "unpaid", FLAG, "It disbands if it is not paid next quarter either.", KEPT, PRINCES),
    Column("Kept in autumn", "kept_in_autumn", FLAG, "This levy lowers this year's land tax.", KEPT, PRINCES),
))

FORCES = Table("Forces", model.Force, "forces", "Units that march together.", games=MAPS, names="force", columns=(
    Column("Force", "name", Name("force"), "The force's name, which no other force has.", REQUIRED,
           aliases=("Army", "Host")),
    Column("Realm", "realm", REALM, "Whose it is.", REQUIRED, aliases=_OWNER),
    Column("Hex", "hex", HexId(), "Where it stands.", REQUIRED, aliases=("Location", "Position", "Where")),
    Column("Standing order", "standing_order", FORCE_ORDER, "What it does in a turn that has no order."),
    Column("Pursue", "pursue", FLAG, "Yes to chase an enemy that it beats.", games=DICE),
    Column("Tactic", "tactic", Choice("tactic", TACTICS), "What it tries in this month's battles.", games=PRINCES,
           monthly=True),
    Column("Stakes", "stakes", Number(high=1000), "Strength won if the tactic works, and lost if not.", games=PRINCES,
           monthly=True),
    Column("Led by", "led_by", REALM, "The realm whose captain keeps the loot, if not its own.", games=PRINCES),
    Column("Subsistence", "subsistence", AMOUNT, "Food in its baggage.", games=RATINGS),
    Column("Resource", "resource", AMOUNT, "Materials in its baggage.", games=RATINGS),
    Column("Supply path", "typed_train", HEXES_IN_ORDER, "Its train's hexes, from home out. Blank finds the best.",
           games=RATINGS),
    live("Men", 'SUMIFS(Roster[Men],Roster[Force],[@Force],Roster[Status],"<>Reserve",Roster[Status],"<>Patrol")',
         "Its fit men.", RATINGS),
    Column("Supply", "supply", Choice("supply", model.SUPPLY_STATES), "How it ended last month.", KEPT, RATINGS),
    Column("Train", "train", Several(HexId(on_map=False)), "Where its train ran last month.", KEPT, RATINGS),
    Column("Last march", "route", Several(HexId(on_map=False), repeats=True), "Where it went last month.", KEPT),
    Column("Heading", "heading", HexId(on_map=False), "The hex that slow troops are on their way to.", KEPT),
    Column("Way made", "banked", SHARE, "How much of that step they have made.", KEPT),
    Column("Dug in", "dug_in", COUNT, "Defend orders in a row.", KEPT, RATINGS),
    Column("Mustering", "mustering", COUNT, "Turns in which it can still be caught mustering.", KEPT, RATINGS),
))

HEXES = Table("Hexes", model.Hex, "hexes", "The map, one hex to a row.", games=MAPS, names="hex", columns=(
    Column("Hex", "name", HexId(on_map=False), "Column and then row, like 0304.", REQUIRED,
           aliases=("Hex id", "Id", "Hex no", "Hex number", "Coordinates", "Coords", "Location", "Key")),
    Column("Terrain", "terrain", Listed("terrains"), "A row of the Terrain sheet.", REQUIRED,
           aliases=("Terrain type", "Type", "Biome", "Land")),
    Column("Owner", "owner", REALM, "The realm that holds it, if any.", aliases=("Realm", "Ruler", *_OWNER[1:])),
    Column("Families", "families", COUNT, "Families who live there.", games=RATINGS, aliases=("Households", "Hearths")),
    Column("Name", "label", Text(), "What the place is called.", aliases=("Label", "Place", "Settlement", "Town")),
    Column("Farm share", "farm_share", SHARE, "The share who farm. Blank follows the Rules.", games=RATINGS),
    Column("Food rating", "food", Number(high=100), "Food from a farming family. Blank follows the terrain.",
           games=RATINGS, aliases=("Rating",)),
    Column("Stronghold", "stronghold", AMOUNT, "Its stronghold's DR, if it has one.", games=RATINGS,
           aliases=("Fort", "Castle")),
    Column("Walls", "stronghold", AMOUNT, "The strength of its walls, if it has any.", games=PRINCES,
           aliases=("Fort", "Castle")),
    Column("Parcels", "parcels", COUNT, "Parcels of farmland.", games=PRINCES),
    Column("Town tax", "town_tax", AMOUNT, "Florins a quarter from its town.", games=PRINCES),
    Column("Trade tax", "trade_tax", AMOUNT, "Florins a quarter from trade and resources.", games=PRINCES),
    Column("Loot", "loot", AMOUNT, "Florins for whoever plunders it.", games=PRINCES),
    Column("Breached", "breached", FLAG, "Its defences are beaten until the enemy leaves.", KEPT),
    Column("Contested by", "rival", REALM, "The realm that disputes it.", KEPT, RATINGS),
    Column("Months held", "months_held", COUNT, "Months in a row that its owner has held it since.", KEPT, RATINGS),
    Column("Plundered", "plundered", COUNT, "Months of plunder in a row.", KEPT, RATINGS),
    Column("Commandeered", "commandeered", COUNT, "Months of commandeering in a row.", KEPT, RATINGS),
    Column("Unsettled", "unsettled", COUNT, "Quiet months that it needs to give its full yield again.", KEPT, RATINGS),
    Column("Battles", "battles", COUNT, "Battles fought there last month.", KEPT),
))

ORDERS = Table("Orders", model.Orders, "orders", "This month's five turns. Advancing clears them.", games=MAPS,
               names="order row", columns=(
    Column("Force", "name", Name("force"), "A force, or one that a Split will make.", REQUIRED),
    *(Column(f"Turn {turn}", f"turn_{turn}", FORCE_ORDER, "An order, such as Move 0304.", monthly=True)
      for turn in TURNS),
))

_SOURCES = (model.LEVY, model.OUTSIDE, *CONTRACTS)
RECRUITING = Table("Recruiting", model.Recruitment, "recruiting", "What each realm raises.", columns=(
    Column("Unit", "unit", Name("unit"), "A unit to reinforce, or the name of a new one.", REQUIRED),
    Column("Realm", "realm", REALM, "Who pays.", REQUIRED),
    Column("Type", "type", TROOP, "A new unit's troop type.", games=WITH_MEN),
    Column("Type", "type", RegimentType(), "A base type and its upgrades.", REQUIRED, PRINCES),
    Column("Men", "men", Number(1, 1e9, whole=True), "How many.", REQUIRED, WITH_MEN),
    Column("Source", "source", Choice("source", _SOURCES), "Levy unless given.", games=LEVELS),
    Column("Force", "force", Named("force"), "The force that a new unit belongs to.", games=MAPS),
    Column("Patrol", "patrol", FLAG, "Yes for a new patrol. Other new units wait for a Muster order.", games=RATINGS),
    Column("Pay with", "pay_with", Choice("resource", (GOLD, RESOURCE)), "Gold unless given.", games=RATINGS),
    Column("Level", "level", LEVEL, "The level of mercenaries, or of skilled men from outside.", games=LEVELS),
    Column("Skills", "skills", SKILLS, "A new unit's skills beyond those of its type.", games=LEVELS),
    Column("Kit", "kit", AMOUNT, "Gold for one man's arms and horse. Blank follows Troops.", games=MALAAN),
    Column("Discount", "discount", SHARE, "The share off the kit, for home-made or bulk goods.", games=MALAAN),
    Column("Price", "price", AMOUNT, "The mercenaries' haggled fee for a month.", games=LEVELS),
    Column("Sortie price", "sortie_price", AMOUNT, "Their haggled fee for a battle.", games=LEVELS),
    Column("Arrives", "arrives", Month(), "Set when paid for. Type a month to overrule the delay."),
    Column("State", "state", Choice("state", model.RECRUITING_STATES), "Clear Refused to try again.", KEPT),
    Column("Result", "result", Text(), "What came of it.", KEPT),
))

OVERRIDES = Table("Overrides", model.Override, "overrides", "The GM's word over the rules, for one month.", columns=(
    *(Column("What", "what", Choice("override", [name for name, each in model.RULINGS.items() if game <= each.games]),
             "What to overrule.", REQUIRED, game) for game in (COMBINED, MALAAN, SKM, PRINCES)),
    Column("Target", "target", Text(), "The realm, unit, force or hex.", REQUIRED),
    Column("Value", "value", Number(-LARGEST), "The amount or the die, if it needs one."),
    Column("Reason", "reason", Text(), "Why. The record shows it, also to the players concerned.", REQUIRED),
    Column("Turn", "turn", Number(1, TURNS[-1], whole=True), "For one turn's battle. Blank is every turn.", games=MAPS),
    Column("Month", "month", Month(), "Blank is the coming month."),
    Column("Result", "result", Text(), "What came of it. Clear this and Month to use the row again.", KEPT),
))
# fmt: on

TABLES = (REALMS, ROSTER, FORCES, HEXES, ORDERS, RECRUITING, OVERRIDES)
