module tab::bar;

public struct Bar has key {
    id: UID, closed: bool, till: Balance<SUI>, tabs: Table<address, u64>, kept: Table<address, u64>,
}

fun init(ctx: &mut TxContext) {
    let (tabs, kept) = (table::new(ctx), table::new(ctx));
    transfer::share_object(Bar { id: object::new(ctx), closed: false, till: balance::zero(), tabs, kept });
}

public fun close(_: &AdminCap, bar: &mut Bar, closed: bool) { bar.closed = closed }

public fun lend(bar: &mut Bar, amount: u64, ctx: &TxContext): Balance<SUI> {
    assert!(!bar.closed);
    let tab = &mut bar.tabs[ctx.sender()];
    *tab = *tab + amount;
    bar.till.split(amount)
}

public fun keep(bar: &mut Bar, paid: Balance<SUI>, ctx: &TxContext) {
    assert!(!bar.closed);
    let kept = &mut bar.kept[ctx.sender()];
    *kept = *kept + paid.value();
    bar.till.join(paid);
}

// Debtors may pay while everything else is stopped.
public fun settle(bar: &mut Bar, paid: Balance<SUI>, ctx: &TxContext) {
    let tab = &mut bar.tabs[ctx.sender()];
    *tab = *tab - paid.value();
    bar.till.join(paid);
}
