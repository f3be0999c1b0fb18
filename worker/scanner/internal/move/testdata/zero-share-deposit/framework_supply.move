module stake::pool;

struct Rights has key { mint: MintCapability<Share> }

fun shares_for(n: u64): u64 {
    let supply = (option::destroy_some(coin::supply<Share>()) as u64);
    if (supply == 0) n else math64::mul_div(n, supply, coin::balance<Gold>(@stake))
}

public fun enter(paid: Coin<Gold>): Coin<Share> {
    let shares = shares_for(coin::value(&paid));
    coin::deposit(@stake, paid);
    coin::mint(shares, &borrow_global<Rights>(@stake).mint) // want medium `accepts a result of zero`
}

public fun enter_for_some(paid: Coin<Gold>): Coin<Share> {
    let shares = shares_for(coin::value(&paid));
    assert!(shares > 0);
    coin::deposit(@stake, paid);
    coin::mint(shares, &borrow_global<Rights>(@stake).mint)
}
