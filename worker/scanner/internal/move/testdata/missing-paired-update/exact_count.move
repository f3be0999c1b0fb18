module till::drawer;

public struct Clerk has key { id: UID }
public struct Drawer has key { id: UID, coins: Balance<SUI>, counted: u64, cut: u64 }

fun init(drawer: Drawer, ctx: &mut TxContext) {
    transfer::share_object(drawer);
    transfer::transfer(Clerk { id: object::new(ctx) }, ctx.sender())
}

public fun sell(drawer: &mut Drawer, paid: Balance<SUI>) {
    drawer.counted = drawer.counted + paid.value();
    drawer.coins.join(paid);
}

public fun top_up(_: &Clerk, drawer: &mut Drawer, paid: Balance<SUI>) {
    drawer.counted = drawer.counted + paid.value();
    drawer.coins.join(paid);
}

public fun refund(_: &Clerk, drawer: &mut Drawer, n: u64): Balance<SUI> {
    assert!(n < drawer.counted / 2);
    drawer.counted = drawer.counted - n;
    drawer.coins.split(n)
}

public fun bank(_: &Clerk, drawer: &mut Drawer, n: u64): Balance<SUI> {
    drawer.counted = drawer.counted - n;
    drawer.coins.split(n)
}

// The count follows every other coin, so even a role has to keep it.
public fun take_wage(_: &Clerk, drawer: &mut Drawer): Balance<SUI> {
    drawer.coins.split(drawer.cut * 8) // want medium `leaves Drawer.counted as it is`
}
