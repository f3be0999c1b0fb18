module lending::pool;

use lending::config::{AdminCap, Config};
use sui::{balance::{Self, Balance}, clock::Clock, sui::SUI};

public struct Pool has key {
    id: UID,
    funds: Balance<SUI>,
    shares: u64,
    fees: u64,
    rate: u64,
    index: u128,
    updated: u64,
    lending: bool,
}

public fun create(_: &AdminCap, ctx: &mut TxContext) {
    let id = object::new(ctx);
    transfer::share_object(Pool { id, funds: balance::zero(), shares: 0, fees: 0, rate: 0, index: 0, updated: 0, lending: false })
}

public fun accrue(pool: &mut Pool, config: &Config, clock: &Clock) {
    config.assert_version(); // guard: missing-state-check
    pool.settle(clock)
}

public fun set_rate(pool: &mut Pool, config: &Config, rate: u64, clock: &Clock, ctx: &TxContext) {
    config.assert_version();
    config.assert_keeper(ctx); // guard: missing-access-control
    pool.settle(clock); // guard: rate-changed-without-accrual
    pool.rate = rate;
}

public fun collect_fees(
    _: &AdminCap, // guard: missing-access-control
    pool: &mut Pool,
    config: &Config,
): Balance<SUI> {
    config.assert_version();
    let due = pool.fees;
    pool.fees = 0; // guard: payout-not-deducted
    pool.funds.split(due)
}

public(package) fun buy(pool: &mut Pool, paid: Balance<SUI>): u64 {
    assert!(!pool.lending);
    let shares = if (pool.shares == 0) paid.value() else mul_div(paid.value(), pool.shares, pool.funds.value());
    assert!(shares > 0); // guard: zero-share-deposit
    pool.shares = pool.shares + shares;
    pool.funds.join(paid);
    shares
}

public(package) fun sell(pool: &mut Pool, shares: u64): Balance<SUI> {
    assert!(!pool.lending);
    let amount = mul_div(shares, pool.funds.value(), pool.shares);
    pool.shares = pool.shares - shares;
    pool.funds.split(amount)
}

public(package) fun lend(pool: &mut Pool, amount: u64): Balance<SUI> {
    assert!(!pool.lending);
    pool.lending = true;
    pool.funds.split(amount)
}

public(package) fun take_back(pool: &mut Pool, paid: Balance<SUI>, fee: u64) {
    pool.fees = pool.fees + fee;
    pool.lending = false;
    pool.funds.join(paid);
}

fun settle(pool: &mut Pool, clock: &Clock) {
    let now = clock.timestamp_ms();
    pool.index = pool.index + (pool.rate as u128) * ((now - pool.updated) as u128);
    pool.updated = now;
}

fun mul_div(a: u64, b: u64, c: u64): u64 { ((a as u128) * (b as u128) / (c as u128)) as u64 }
