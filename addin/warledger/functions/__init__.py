"""The worksheet functions. Each is also plain Python: `UPKEEP("Knight", 10)`."""

from warledger.functions.battles import (
    BATTLE_ODDS,
    BATTLE_POINTS,
    BATTLE_RESULT,
    BATTLE_ROLL,
    DICE_ROLL,
    FIGHT_ODDS,
)
from warledger.functions.declaration import FUNCTIONS
from warledger.functions.malaan import (
    CIVIC_ACTIONS,
    CONVERT_LEVEL,
    CONVERT_MONTHS,
    INCOME_PENALTY,
    MERC_COST,
    OUTFIT_COST,
    RECRUIT_LEVEL,
    TRAIN_LEVEL,
)
from warledger.functions.princes import (
    EVENT_ROLL,
    LAND_TAX,
    REGIMENT_COST,
    REGIMENT_STRENGTH,
    REGIMENT_UPKEEP,
    TACTIC_MODIFIER,
)
from warledger.functions.skm import (
    BATTLE_DAMAGE,
    FORCE_RATING,
    FORCE_SPEED,
    HEX_CONTROL,
    HEX_DISTANCE,
    HIRE_COST,
    SUPPLY_CAPTURED,
    UPKEEP,
)

__all__ = [
    "BATTLE_DAMAGE",
    "BATTLE_ODDS",
    "BATTLE_POINTS",
    "BATTLE_RESULT",
    "BATTLE_ROLL",
    "CIVIC_ACTIONS",
    "CONVERT_LEVEL",
    "CONVERT_MONTHS",
    "DICE_ROLL",
    "EVENT_ROLL",
    "FIGHT_ODDS",
    "FORCE_RATING",
    "FORCE_SPEED",
    "FUNCTIONS",
    "HEX_CONTROL",
    "HEX_DISTANCE",
    "HIRE_COST",
    "INCOME_PENALTY",
    "LAND_TAX",
    "MERC_COST",
    "OUTFIT_COST",
    "RECRUIT_LEVEL",
    "REGIMENT_COST",
    "REGIMENT_STRENGTH",
    "REGIMENT_UPKEEP",
    "SUPPLY_CAPTURED",
    "TACTIC_MODIFIER",
    "TRAIN_LEVEL",
    "UPKEEP",
]
