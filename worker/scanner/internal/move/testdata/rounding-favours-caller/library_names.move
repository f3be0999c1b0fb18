module jar::shares;

use maths::wide;

public struct Jar has key { id: UID, coins: Balance<SUI>, total: u64, shares: Table<address, u64> }

public fun put(jar: &mut Jar, paid: Balance<SUI>, ctx: &TxContext) {
    let n = paid.value();
    let shares = if (jar.total == 0) n else wide::mul_by_u64_ceil(wide::from_ratio(n, jar.coins.value()), jar.total);
    jar.total = jar.total + shares; // want `rounds up what its caller gets`
    *&mut jar.shares[ctx.sender()] = jar.shares[ctx.sender()] + shares;
    jar.coins.join(paid);
}

public fun take_up_to(jar: &mut Jar, wanted: u64, ctx: &TxContext): Balance<SUI> {
    let n = wanted.min(jar.coins.value());
    let shares = wide::safe_mul_div_u64(n, jar.total, jar.coins.value());
    jar.total = jar.total - shares; // want `rounds down the shares`
    *&mut jar.shares[ctx.sender()] = jar.shares[ctx.sender()] - shares;
    jar.coins.split(n)
}

public fun take(jar: &mut Jar, n: u64, ctx: &TxContext): Balance<SUI> {
    let shares = wide::mul_div_round_up_u64(n, jar.total, jar.coins.value());
    jar.total = jar.total - shares;
    *&mut jar.shares[ctx.sender()] = jar.shares[ctx.sender()] - shares;
    jar.coins.split(n)
}
