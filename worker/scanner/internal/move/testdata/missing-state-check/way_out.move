module mill::pool;

const CURRENT: u64 = 2;

public struct Boss has key { id: UID }
public struct Rules has key { id: UID, version: u64, halted: bool }
public struct Pool has key { id: UID, a: Balance<A>, b: Balance<B>, shares: Supply<LP> }

fun init(ctx: &mut TxContext) {
    transfer::share_object(Rules { id: object::new(ctx), version: CURRENT, halted: false });
    transfer::transfer(Boss { id: object::new(ctx) }, ctx.sender());
}

public fun open(_: &Boss, shares: Supply<LP>, ctx: &mut TxContext) {
    transfer::share_object(Pool { id: object::new(ctx), a: balance::zero(), b: balance::zero(), shares })
}

public fun halt(_: &Boss, rules: &mut Rules, halted: bool) { rules.halted = halted }

fun running(rules: &Rules) { assert!(rules.version == CURRENT && !rules.halted) }

public fun join(rules: &Rules, pool: &mut Pool, a: Balance<A>): Balance<LP> {
    running(rules);
    let n = a.value();
    pool.a.join(a);
    pool.shares.increase_supply(n)
}

public fun sell(rules: &Rules, pool: &mut Pool, a: Balance<A>): Balance<B> {
    running(rules);
    let n = a.value();
    pool.a.join(a);
    pool.b.split(n)
}

public fun buy(rules: &Rules, pool: &mut Pool, b: Balance<B>): Balance<A> {
    running(rules);
    let n = b.value();
    pool.b.join(b);
    pool.a.split(n)
}

// It picks the one test and leaves out the other, so that holders can always leave.
public fun leave(rules: &Rules, pool: &mut Pool, shares: Balance<LP>): Balance<A> {
    assert!(rules.version == CURRENT);
    pool.a.split(pool.shares.decrease_supply(shares))
}
