"""Each game is a list of phases."""

from warledger_rules.house import Game
from warledger_rules.month import overrides, records
from warledger_rules.month.battle.by_damage import DamageCombat
from warledger_rules.month.battle.by_regiments import RegimentCombat
from warledger_rules.month.battle.by_roll import RollCombat
from warledger_rules.month.battle.fight import battles
from warledger_rules.month.field import (
    conquest,
    movement,
    restructuring,
    rout,
    sacking,
    scouting,
    supply,
    turns,
)
from warledger_rules.month.princes import fleets, musters, spoils, treasury
from warledger_rules.month.realm import bandits, economy, recruiting, training, unit_orders, wages
from warledger_rules.month.state import Phase, Playbook

BOOKKEEPING = (overrides.record, records.close_month)


def war_of_ratings(fight: Phase) -> Phase:
    """SKM's five turns, around one way of fighting a battle."""
    return turns.five_turns(
        turns.muster,
        restructuring.restructure,
        restructuring.rally,
        supply.provision,
        turns.defend,
        turns.take_positions,
        scouting.scout,
        sacking.spread_out,
        movement.move,
        restructuring.answer_attack,
        fight,
        rout.keep_running,
        rout.regroup,
        sacking.sack,
        conquest.conquer,
        scouting.notice,
    )


UPKEEP_OF_REALMS = (
    scouting.report_sightings,
    conquest.settle_control,
    bandits.raid,
    economy.produce,
    supply.supply,
    wages.pay,
    supply.settle_morale,
    economy.spoil,
)

MALAAN = Playbook(
    opening=(overrides.gifts, training.typed_losses, unit_orders.obey, recruiting.order),
    closing=(economy.town_income, wages.pay, training.train, recruiting.arrive, *BOOKKEEPING),
    price=recruiting.outfitting,
    has_levels=True,
)

SKM = Playbook(
    opening=(overrides.gifts, unit_orders.obey, recruiting.order, war_of_ratings(battles(DamageCombat))),
    closing=(*UPKEEP_OF_REALMS, recruiting.arrive, *BOOKKEEPING),
    price=recruiting.hiring,
    musters=True,
)

COMBINED = Playbook(
    opening=(overrides.gifts, unit_orders.obey, recruiting.order, war_of_ratings(battles(RollCombat))),
    closing=(*UPKEEP_OF_REALMS, training.train, recruiting.arrive, *BOOKKEEPING),
    price=recruiting.hiring,
    musters=True,
    has_levels=True,
)

PRINCES = Playbook(
    opening=(
        overrides.gifts,
        treasury.roll_events,
        musters.disband,
        musters.deliver,
        musters.spring_levies,
        treasury.commerce_tax,
        treasury.pay_upkeep,
        musters.upgrade,
        musters.order,
        treasury.note_autumn_levies,
        turns.five_turns(
            restructuring.restructure,
            turns.take_positions,
            scouting.scout,
            movement.move,
            restructuring.answer_attack,
            battles(RegimentCombat),
            spoils.loot,
            spoils.claim,
        ),
    ),
    closing=(spoils.annex, treasury.land_tax, musters.give_experience, *BOOKKEEPING),
    speed=fleets.speed,
    obstacle=fleets.obstacle,
)

PLAYBOOKS = {Game.COMBINED: COMBINED, Game.MALAAN: MALAAN, Game.SKM: SKM, Game.PRINCES: PRINCES}
