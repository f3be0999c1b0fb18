module rooms::sales;

public struct Vase has key, store { id: UID }
public struct Sale has key { id: UID, lot: Option<Vase>, best: Balance<SUI>, leader: address, ends: u64, shouts: u64 }

fun init(sale: Sale) { transfer::share_object(sale) }

fun outbid(sale: &mut Sale, offer: Balance<SUI>, ctx: &mut TxContext) {
    assert!(offer.value() > sale.best.value());
    transfer::public_transfer(sale.best.withdraw_all().into_coin(ctx), sale.leader);
    sale.leader = ctx.sender();
    sale.best.join(offer);
}

public fun bid(sale: &mut Sale, offer: Balance<SUI>, clock: &Clock, ctx: &mut TxContext) {
    assert!(clock.timestamp_ms() < sale.ends);
    outbid(sale, offer, ctx)
}

public fun shout(sale: &mut Sale, offer: Balance<SUI>, ctx: &mut TxContext) { // want `takes bids at any time`
    sale.shouts = sale.shouts + 1;
    outbid(sale, offer, ctx)
}

public fun knock_down(sale: &mut Sale, clock: &Clock) {
    assert!(clock.timestamp_ms() >= sale.ends);
    transfer::public_transfer(sale.lot.extract(), sale.leader)
}

public fun snatch(sale: &mut Sale) { // want `whoever leads at any time`
    transfer::public_transfer(sale.lot.extract(), sale.leader)
}
