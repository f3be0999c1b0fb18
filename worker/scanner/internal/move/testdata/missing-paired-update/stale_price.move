module well::shares;

public struct Well has key { id: UID, cash: Balance<SUI>, lent: u64, rate: u64, since: u64, shares: Supply<Share> }

fun init(well: Well) { transfer::share_object(well) }

fun catch_up(well: &mut Well, clock: &Clock) {
    let now = clock.timestamp_ms() / 1000;
    well.lent = well.lent + well.lent * well.rate * (now - well.since) / 1000000;
    well.since = now;
}

fun worth(well: &Well): u64 { well.cash.value() + well.lent }

public fun enter(well: &mut Well, paid: Balance<SUI>): Balance<Share> { // want medium `enter prices by Well.lent`
    let shares = paid.value() * well.shares.supply_value() / well.worth();
    well.cash.join(paid);
    well.shares.increase_supply(shares)
}

public fun leave(well: &mut Well, shares: Balance<Share>, clock: &Clock): Balance<SUI> {
    well.catch_up(clock);
    let owed = shares.value() * well.worth() / well.shares.supply_value();
    well.shares.decrease_supply(shares);
    well.cash.split(owed)
}

// It insists that somebody has caught up in this very second.
public fun enter_now(well: &mut Well, paid: Balance<SUI>, clock: &Clock): Balance<Share> {
    assert!(well.since == clock.timestamp_ms() / 1000);
    let shares = paid.value() * well.shares.supply_value() / well.worth();
    well.cash.join(paid);
    well.shares.increase_supply(shares)
}

public struct Field has key { id: UID, stakes: Balance<SUI>, sown: u64, yield: u128, since: u64, plots: Table<address, u64> }

fun ripen(field: &mut Field, clock: &Clock) {
    let grown = ((clock.timestamp_ms() - field.since) as u128) * 1000 / (field.sown as u128);
    field.yield = math::wrapping_add(field.yield, grown);
    field.since = clock.timestamp_ms();
}

public fun sow(field: &mut Field, seed: Balance<SUI>, ctx: &TxContext) { // want medium `sow changes Field.sown without`
    field.sown = field.sown + seed.value();
    *&mut field.plots[ctx.sender()] = field.plots[ctx.sender()] + seed.value();
    field.stakes.join(seed);
}

public fun uproot(field: &mut Field, n: u64, clock: &Clock, ctx: &TxContext): Balance<SUI> {
    field.ripen(clock);
    field.sown = field.sown - n;
    *&mut field.plots[ctx.sender()] = field.plots[ctx.sender()] - n;
    field.stakes.split(n)
}
