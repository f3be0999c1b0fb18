module hall::lots;

public struct Lot has key { id: UID, pot: Balance<SUI>, leader: address, bid: u64 }

public fun bid(lot: &mut Lot, paid: Balance<SUI>, ctx: &TxContext) {
    assert!(paid.value() > lot.bid);
    lot.bid = paid.value(); // want high `neither refunds`
    lot.leader = ctx.sender();
    lot.pot.join(paid);
}

public fun bid_and_refund(lot: &mut Lot, paid: Balance<SUI>, ctx: &mut TxContext) {
    assert!(paid.value() > lot.bid);
    transfer::public_transfer(lot.pot.withdraw_all().into_coin(ctx), lot.leader);
    lot.bid = paid.value();
    lot.leader = ctx.sender();
    lot.pot.join(paid);
}
