module swap::pool;

public struct Key has key { id: UID }
public struct Terms has store, drop { spread: u64 }
public struct Pool has key { id: UID, funds: Balance<SUI>, fee: u64, cut: u64, toll: u64, tax: u64, terms: Terms }

public fun create(fee: u64, spread: u64, ctx: &mut TxContext) {
    assert!(fee <= 500);
    transfer::share_object(Pool {
        id: object::new(ctx), funds: balance::zero(), fee, cut: 0, toll: 0, tax: 0,
        terms: terms(spread), // want `any .spread. in Terms.spread`
    })
}

fun terms(spread: u64): Terms { Terms { spread } }

public fun draft(spread: u64): Terms { terms(spread) }

public fun set_fee(_: &Key, pool: &mut Pool, fee: u64) { pool.fee = fee } // want `without the limit .fee <= 500.`

public fun set_fee_checked(_: &Key, pool: &mut Pool, fee: u64) {
    check(fee);
    store_fee(pool, fee)
}

fun check(rate: u64) { assert!(rate <= 500) }

fun store_fee(pool: &mut Pool, fee: u64) { pool.fee = fee }

public fun set_spread(_: &Key, pool: &mut Pool, spread: u64) {
    check(spread);
    pool.terms.spread = spread
}

public fun set_cut(_: &Key, pool: &mut Pool, cut: u64) {
    assert!(pool.cut <= 500); // want `tests the old value of Pool.cut`
    pool.cut = cut
}

public fun set_toll(_: &Key, pool: &mut Pool, toll: u64) { pool.toll = toll } // want `Above the whole, leave aborts`

public fun set_tax(_: &Key, pool: &mut Pool, tax: u64) {
    assert!(tax < 10_000);
    pool.tax = tax
}

public fun leave(pool: &mut Pool, amount: u64): Balance<SUI> { pool.funds.split(amount - amount * pool.toll / 10_000) }

public fun sell(pool: &mut Pool, amount: u64): Balance<SUI> { pool.funds.split(amount - amount * pool.tax / 10_000) }

public struct Till has key { id: UID, fees: Balance<SUI>, rate: u64 }

public fun set_rate(_: &Key, till: &mut Till, rate: u64) { till.rate = rate } // want `Above the whole, charge aborts`

public fun charge(till: &mut Till, paid: &mut Balance<SUI>) {
    let fee = paid.value() * till.rate / 10_000;
    till.fees.join(paid.split(fee));
}
