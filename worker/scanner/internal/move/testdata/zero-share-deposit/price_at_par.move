module keg::shares;

public struct Keg has key { id: UID, coins: Balance<SUI>, worth: u64, total: u64, shares: Table<address, u64> }

const ONE: u64 = 1_000_000;

fun price(keg: &Keg): u64 { if (keg.total == 0) ONE else keg.worth * ONE / keg.total }

public fun put(keg: &mut Keg, paid: Balance<SUI>, ctx: &TxContext) {
    let shares = paid.value() * ONE / keg.price();
    keg.total = keg.total + shares; // want medium `accepts a result of zero`
    keg.worth = keg.worth + paid.value();
    *&mut keg.shares[ctx.sender()] = keg.shares[ctx.sender()] + shares;
    keg.coins.join(paid);
}
