module mill::market;

public struct Pool has key { id: UID, ore: Balance<ORE>, cash: Balance<SUI> }
public struct Lender has key { id: UID, pledged: Balance<ORE>, cash: Balance<SUI>, price: u64 }

public fun sell(pool: &mut Pool, ore: Balance<ORE>): Balance<SUI> {
    let out = ore.value() * pool.cash.value() / (pool.ore.value() + ore.value());
    pool.ore.join(ore);
    pool.cash.split(out)
}

// Liquidity is rightly added in the pool's own proportion.
public fun provide(pool: &mut Pool, ore: Balance<ORE>, cash: &mut Balance<SUI>) {
    let matching = ore.value() * pool.cash.value() / pool.ore.value();
    pool.ore.join(ore);
    pool.cash.join(cash.split(matching));
}

public fun lend(lender: &mut Lender, pool: &Pool, ore: Balance<ORE>): Balance<SUI> {
    let worth = ore.value() * pool.cash.value() / pool.ore.value();
    lender.pledged.join(ore);
    lender.cash.split(worth / 2) // want medium `ratio of Pool.cash to Pool.ore`
}

public fun lend_at_posted_price(lender: &mut Lender, ore: Balance<ORE>): Balance<SUI> {
    let worth = ore.value() * lender.price;
    lender.pledged.join(ore);
    lender.cash.split(worth / 2)
}
