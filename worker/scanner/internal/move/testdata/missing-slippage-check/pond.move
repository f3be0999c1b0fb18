module pond::pool;

use lake::router;

public struct Pool has key { id: UID, a: Balance<A>, b: Balance<B> }

public fun swap(pool: &mut Pool, paid: Coin<A>, least: u64, ctx: &mut TxContext): Coin<B> {
    let out = paid.value() * pool.b.value() / (pool.a.value() + paid.value());
    assert!(out >= least);
    pool.a.join(paid.into_balance());
    pool.b.split(out).into_coin(ctx)
}

public fun swap_and_send(pool: &mut Pool, paid: Coin<A>, least: u64, ctx: &mut TxContext) {
    transfer::public_transfer(swap(pool, paid, least, ctx), ctx.sender())
}

public fun swap_anyhow(pool: &mut Pool, paid: Coin<A>, ctx: &mut TxContext) {
    let bought = swap(pool, paid, 0, ctx); // want medium `can set no least amount`
    transfer::public_transfer(bought, ctx.sender())
}

public fun swap_for_measuring(pool: &mut Pool, paid: Coin<A>, ctx: &mut TxContext): Coin<B> { swap(pool, paid, 0, ctx) }

public fun convert(pool: &mut Pool, lake: &mut router::Lake, n: u64) {
    let bought = router::swap_exact_in(lake, pool.a.split(n), 0); // want medium `passes 0 as a limit`
    pool.b.join(bought);
}

public fun convert_within(pool: &mut Pool, lake: &mut router::Lake, n: u64) {
    let bought = router::swap_exact_in(lake, pool.a.split(n), 0);
    assert!(balance::value(&bought) >= n / 2);
    pool.b.join(bought);
}
