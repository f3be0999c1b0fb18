module brook::pool;

public struct Pool has key { id: UID, a: Balance<A>, b: Balance<B>, toll: u64 }

public fun swap(pool: &mut Pool, paid: Balance<A>, least: u64): Balance<B> {
    let gross = std::u64::mul_div(paid.value(), pool.b.value(), pool.a.value() + paid.value());
    assert!(gross >= least); // want `before its fee`
    pool.a.join(paid);
    pool.b.split(gross - gross * pool.toll / 10_000)
}

public fun swap_net(pool: &mut Pool, paid: Balance<A>, least: u64): Balance<B> {
    let gross = std::u64::mul_div(paid.value(), pool.b.value(), pool.a.value() + paid.value());
    let net = gross - gross * pool.toll / 10_000;
    assert!(net >= least);
    pool.a.join(paid);
    pool.b.split(net)
}
