module safe::boxes;

struct Boxes has key { funds: Coin<Gold>, held: Table<address, u64> }

fun less(a: u64, b: u64): u64 { if (a > b) a - b else 0 }

public fun take(user: &signer, n: u64): Coin<Gold> {
    let boxes = borrow_global_mut<Boxes>(@safe);
    let held = table::borrow_mut(&mut boxes.held, signer::address_of(user));
    *held = less(*held, n); // want high `no further than to 0`
    coin::extract(&mut boxes.funds, n)
}

public fun take_within(user: &signer, n: u64): Coin<Gold> {
    let boxes = borrow_global_mut<Boxes>(@safe);
    let held = table::borrow_mut(&mut boxes.held, signer::address_of(user));
    assert!(n <= *held);
    *held = less(*held, n);
    coin::extract(&mut boxes.funds, n)
}
