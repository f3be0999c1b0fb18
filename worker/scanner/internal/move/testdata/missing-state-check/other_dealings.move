module guild::chest;

public struct Chest has key {
    id: UID,
    gold: Balance<SUI>,
    bonus: Balance<SUI>,
    closes: u64,
    purses: Table<address, Purse>,
}
public struct Purse has store { saved: u64, owed: u64 }
public struct Bond has key { id: UID, gold: u64, ripe_at: u64 }

fun init(chest: Chest) { transfer::share_object(chest) }

// Saving and repaying are different dealings, although both fill the chest.
public fun save(chest: &mut Chest, gold: Balance<SUI>, clock: &Clock, ctx: &TxContext) {
    assert!(clock.timestamp_ms() < chest.closes);
    chest.purses[ctx.sender()].saved = chest.purses[ctx.sender()].saved + gold.value();
    chest.gold.join(gold);
}

public fun repay(chest: &mut Chest, gold: Balance<SUI>, ctx: &TxContext) {
    chest.purses[ctx.sender()].owed = chest.purses[ctx.sender()].owed - gold.value();
    chest.gold.join(gold);
}

public fun redeem(chest: &mut Chest, bond: Bond, clock: &Clock): Balance<SUI> {
    let Bond { id, gold, ripe_at } = bond;
    assert!(clock.timestamp_ms() >= ripe_at);
    id.delete();
    let mut all = chest.gold.split(gold);
    all.join(chest.bonus.split(gold / 20));
    all
}

// Leaving early costs the bonus.
public fun break_bond(chest: &mut Chest, bond: Bond): Balance<SUI> {
    let Bond { id, gold, .. } = bond;
    id.delete();
    chest.gold.split(gold)
}
