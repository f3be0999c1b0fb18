module shop::stalls;

struct Controls has key { halted: bool }
struct Stall has key { goods: Coin<Grain>, takings: Coin<Gold>, lent: u64 }
struct Locker has key { gold: Coin<Gold>, slips: Table<address, u64> }
struct Loan { owed: u64 }

public entry fun halt(boss: &signer, halted: bool) {
    assert!(signer::address_of(boss) == @shop);
    borrow_global_mut<Controls>(@shop).halted = halted;
}

fun running() { assert!(!borrow_global<Controls>(@shop).halted) }

public entry fun store(user: &signer, n: u64) {
    running();
    let locker = borrow_global_mut<Locker>(@shop);
    coin::merge(&mut locker.gold, coin::withdraw(user, n));
    let slip = table::borrow_mut(&mut locker.slips, signer::address_of(user));
    *slip = *slip + n;
}

public fun lend(n: u64): (Coin<Gold>, Loan) {
    running();
    (coin::extract(&mut borrow_global_mut<Locker>(@shop).gold, n), Loan { owed: n })
}

// A loan that has begun must be able to end.
public fun settle(paid: Coin<Gold>, loan: Loan) {
    let Loan { owed } = loan;
    assert!(coin::value(&paid) == owed);
    coin::merge(&mut borrow_global_mut<Locker>(@shop).gold, paid);
}

public fun buy(paid: Coin<Gold>): Coin<Grain> { // want medium `buy takes users' funds without the test`
    let stall = borrow_global_mut<Stall>(@shop);
    let n = coin::value(&paid) / 3;
    coin::merge(&mut stall.takings, paid);
    coin::extract(&mut stall.goods, n)
}
