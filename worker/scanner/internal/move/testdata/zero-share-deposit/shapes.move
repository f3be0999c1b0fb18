module pond::shares;

public struct Pond has key { id: UID, x: Balance<X>, y: Balance<Y>, shares: Supply<Share>, cut: u64 }

fun for_both(pond: &Pond, x: u64, y: u64): u64 {
    let all = pond.shares.supply_value();
    math::mul_div(x, all, pond.x.value()).min(math::mul_div(y, all, pond.y.value()))
}

public fun add_both(pond: &mut Pond, x: Balance<X>, y: Balance<Y>): Balance<Share> {
    let n = pond.for_both(x.value(), y.value());
    pond.x.join(x);
    pond.y.join(y);
    pond.shares.increase_supply(n) // want `add_both rounds`
}

public fun add_less_cut(pond: &mut Pond, x: Balance<X>): Balance<Share> {
    let net = x.value() - x.value() * pond.cut / 100;
    let n = math::mul_div(net, pond.shares.supply_value(), pond.x.value());
    pond.x.join(x);
    pond.shares.increase_supply(n) // want `add_less_cut rounds`
}

public fun add_part(pond: &mut Pond, purse: &mut Balance<X>, amount: u64): Balance<Share> {
    let n = math::mul_div(amount, pond.shares.supply_value(), pond.x.value());
    pond.x.join(purse.split(amount));
    pond.shares.increase_supply(n) // want `add_part rounds`
}

fun at_least_one(pond: &Pond, x: u64): u64 {
    if (pond.shares.supply_value() == 0) return x;
    let n = math::mul_div(x, pond.shares.supply_value(), pond.x.value());
    assert!(n > 0);
    n
}

public fun add_checked(pond: &mut Pond, x: Balance<X>): Balance<Share> {
    let n = pond.at_least_one(x.value());
    pond.x.join(x);
    pond.shares.increase_supply(n)
}
