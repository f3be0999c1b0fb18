module orchard::plots;

public struct Grower has key { id: UID }
public struct Orchard has key { id: UID, fruit: Balance<APPLE>, till: Balance<SUI>, crop: u64, price: u64 }
public struct Plot has key, store { id: UID, trees: u64, picked: u64 }

fun init(orchard: Orchard, ctx: &mut TxContext) {
    transfer::share_object(orchard);
    transfer::transfer(Grower { id: object::new(ctx) }, ctx.sender())
}

public fun ripen(_: &Grower, orchard: &mut Orchard, more: u64) { orchard.crop = orchard.crop + more }

public fun pick(orchard: &mut Orchard, plot: &mut Plot): Balance<APPLE> {
    let due = plot.trees * (orchard.crop - plot.picked);
    plot.picked = orchard.crop;
    orchard.fruit.split(due)
}

public fun graft(plot: &mut Plot, trees: u64, ctx: &mut TxContext): Plot {
    Plot { id: object::new(ctx), trees, picked: plot.picked } // want high `comes from nowhere`
}

public fun divide(plot: &mut Plot, trees: u64, ctx: &mut TxContext): Plot {
    plot.trees = plot.trees - trees;
    Plot { id: object::new(ctx), trees, picked: plot.picked }
}

public fun set_price(_: &Grower, orchard: &mut Orchard, price: u64) { orchard.price = price }

public fun stock(orchard: &mut Orchard, fruit: Balance<APPLE>, price: u64) {
    orchard.fruit.join(fruit);
    orchard.price = price // want `Anybody who pays anything`
}

public fun buy(orchard: &mut Orchard, paid: Balance<SUI>): Balance<APPLE> {
    let count = paid.value() / orchard.price;
    orchard.till.join(paid);
    orchard.fruit.split(count)
}
