module lake::pool;

public struct Key has key { id: UID }
public struct Pool has key {
    id: UID, funds: Balance<SUI>, halted: bool, closed: bool, barred: VecSet<address>, most: u64, least: u64,
}
public struct Bid has key { id: UID, funds: Balance<SUI>, until: u64, made_at: u64 }
public struct Notice has key { id: UID, shown: bool }

public fun halt(_: &Key, pool: &mut Pool, halted: bool) {
    assert!(pool.halted != halted);
    pool.halted = halted // want `sets Pool.halted, but nothing ever tests it`
}

fun assert_running(pool: &Pool) { assert!(!pool.halted) }

public fun bar(_: &Key, pool: &mut Pool, who: address) { pool.barred.insert(who) } // want `Pool.barred`

public fun is_barred(pool: &Pool, who: address): bool { pool.barred.contains(&who) }

public fun set_most(_: &Key, pool: &mut Pool, most: u64) { pool.most = most } // want `Pool.most`

public fun set_least(_: &Key, pool: &mut Pool, least: u64) { pool.least = least }

public fun close(_: &Key, pool: &mut Pool) { pool.closed = true }

public fun show(_: &Key, notice: &mut Notice) { notice.shown = true }

fun least(pool: &Pool): u64 { pool.least }

public fun deposit(pool: &mut Pool, paid: Balance<SUI>) {
    assert!(!pool.closed && paid.value() >= least(pool));
    pool.funds.join(paid);
}

public fun bid(funds: Balance<SUI>, lasts: u64, clock: &Clock, ctx: &mut TxContext) {
    transfer::share_object(Bid {
        id: object::new(ctx),
        funds,
        until: clock.timestamp_ms() + lasts, // want `Bid.until`
        made_at: clock.timestamp_ms(),
    })
}

public fun top_up(bid: &mut Bid, more: Balance<SUI>) { bid.funds.join(more); }
