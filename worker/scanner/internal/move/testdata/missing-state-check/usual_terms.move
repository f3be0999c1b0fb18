module cellar::casks;

public struct Steward has key { id: UID }
public struct Cellar has key { id: UID, wine: Balance<SUI> }
public struct Cask has key { id: UID, litres: u64, ripe_at: u64 }

fun init(cellar: Cellar, bar: Bar, ctx: &mut TxContext) {
    transfer::share_object(cellar);
    transfer::share_object(bar);
    transfer::transfer(Steward { id: object::new(ctx) }, ctx.sender())
}

public fun lay_down(cellar: &mut Cellar, wine: Balance<SUI>, clock: &Clock, ctx: &mut TxContext): Cask {
    let litres = wine.value();
    cellar.wine.join(wine);
    Cask { id: object::new(ctx), litres, ripe_at: clock.timestamp_ms() + 1000 }
}

public fun broach(cellar: &mut Cellar, cask: Cask, clock: &Clock): Balance<SUI> {
    let Cask { id, litres, ripe_at } = cask;
    assert!(clock.timestamp_ms() >= ripe_at);
    id.delete();
    cellar.wine.split(litres)
}

public fun sip(cellar: &mut Cellar, cask: &mut Cask, litres: u64): Balance<SUI> { // want `Cask.ripe_at`
    cask.litres = cask.litres - litres;
    cellar.wine.split(litres)
}

// Leaving early at a price is a way out of its own.
public fun spill(cellar: &mut Cellar, cask: Cask): Balance<SUI> {
    let Cask { id, litres, ripe_at: _ } = cask;
    id.delete();
    cellar.wine.split(litres / 2)
}

public struct Bar has key { id: UID, till: Balance<SUI>, tabs: Table<address, u64>, closes: u64 }

public fun set_hours(_: &Steward, bar: &mut Bar, closes: u64) { bar.closes = closes }

public fun open_tab(bar: &mut Bar, paid: Balance<SUI>, clock: &Clock, ctx: &TxContext) {
    assert!(clock.timestamp_ms() < bar.closes);
    bar.tabs.add(ctx.sender(), paid.value());
    bar.till.join(paid);
}

public fun top_up(bar: &mut Bar, paid: Balance<SUI>, ctx: &TxContext) { // want `Bar.closes`
    *&mut bar.tabs[ctx.sender()] = bar.tabs[ctx.sender()] + paid.value();
    bar.till.join(paid);
}
