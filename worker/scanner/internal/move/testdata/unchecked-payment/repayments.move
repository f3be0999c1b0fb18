module quick::loans;

struct Pot has key { funds: Coin<Gold>, tips: Coin<Gold> }
struct Slip { lent: u64, tip: u64 }

public fun end(paid: Coin<Gold>, slip: Slip) { // want high `any amount settles it`
    let Slip { lent: _, tip: _ } = slip;
    coin::merge(&mut borrow_global_mut<Pot>(home::address()).funds, paid);
}

public fun end_with_tip(paid: Coin<Gold>, slip: Slip) { // want high `any amount settles it`
    let Slip { lent: _, tip } = slip;
    let pot = borrow_global_mut<Pot>(@quick);
    coin::merge(&mut pot.tips, coin::extract(&mut paid, tip));
    coin::merge(&mut pot.funds, paid);
}

public fun end_by_splitting(paid: Coin<Gold>, slip: Slip) {
    let Slip { lent, tip } = slip;
    let pot = borrow_global_mut<Pot>(@quick);
    coin::merge(&mut pot.funds, coin::extract(&mut paid, lent + tip));
    coin::merge(&mut pot.tips, paid);
}
