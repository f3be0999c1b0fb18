module club::bar;

use controls::{halts, members, releases};

public struct Bar has key { id: UID, till: Balance<SUI>, tabs: Table<address, u64>, chips: Supply<Chip> }

fun init(bar: Bar) { transfer::share_object(bar) }

public fun prepay(bar: &mut Bar, paid: Balance<SUI>, ctx: &TxContext) {
    halts::assert_not_paused(&bar.id);
    assert!(members::is_member(&bar.id, ctx.sender()));
    *&mut bar.tabs[ctx.sender()] = bar.tabs[ctx.sender()] + paid.value();
    bar.till.join(paid);
}

public fun cash_in(bar: &mut Bar, n: u64, ctx: &TxContext): Balance<SUI> { // want medium `members::is_member`
    halts::assert_not_paused(&bar.id);
    *&mut bar.tabs[ctx.sender()] = bar.tabs[ctx.sender()] - n;
    bar.till.split(n)
}

public fun buy_chips(bar: &mut Bar, paid: Balance<SUI>, ctx: &TxContext): Balance<Chip> { // want medium `halts::assert_not_paused`
    // A test of the version is none of the pause.
    releases::assert_version(&bar.id);
    assert!(members::is_member(&bar.id, ctx.sender()));
    let n = paid.value();
    bar.till.join(paid);
    bar.chips.increase_supply(n)
}

public fun sell_chips(bar: &mut Bar, chips: Balance<Chip>, ctx: &TxContext): Balance<SUI> {
    halts::assert_not_paused(&bar.id);
    assert!(members::is_member(&bar.id, ctx.sender()));
    bar.till.split(bar.chips.decrease_supply(chips))
}

// A tip buys nothing.
public fun tip(bar: &mut Bar, paid: Balance<SUI>) { bar.till.join(paid); }
