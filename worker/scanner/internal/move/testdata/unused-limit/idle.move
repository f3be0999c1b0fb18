module pair::pool;

public struct Pool has key { id: UID, x: Balance<X>, y: Balance<Y> }

public fun sell(pool: &mut Pool, paid: Balance<X>, least: u64): Balance<Y> {
    let out = paid.value() * pool.y.value() / pool.x.value();
    assert!(paid.value() >= least); // want `no limit on what comes out`
    pool.x.join(paid);
    pool.y.split(out)
}

public fun buy(pool: &mut Pool, paid: Balance<Y>, least: u64): Balance<X> {
    let out = paid.value() * pool.x.value() / pool.y.value();
    assert!(out >= least);
    pool.y.join(paid);
    pool.x.split(out)
}

public fun leave(pool: &mut Pool, n: u64, floor: u64): Balance<X> { pool.x.split(n) } // want `never uses .floor.`

public fun leave_old(pool: &mut Pool, n: u64, _floor: u64): Balance<X> { pool.x.split(n) }
