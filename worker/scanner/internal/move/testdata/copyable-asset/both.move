module demo::fair {
    struct GameToken has copy, drop, store { amount: u64 } // want critical `GameToken stands for value`
    struct Chit has copy, drop { worth: u64 } // want critical `Chit`
    struct Voucher has store { worth: u64 }
    struct TokenId has copy, drop, store { serial: u64 }
    struct Ratio has copy, drop, store { value: u128 }
    struct Asset has copy, drop, store { symbol: vector<u8>, decimals: u8 }
    struct RaffleTicket has copy, drop, store { buyer: address }
    struct UserShares has copy, drop { amount: u64 }
    struct Fair has key { tickets: vector<RaffleTicket>, cash: Coin<USD> }

    public fun merge(into: &mut GameToken, other: GameToken) { into.amount = into.amount + other.amount }

    public fun cash_in(chit: Chit): Coin<USD> acquires Fair { coin::extract(&mut borrow_global_mut<Fair>(@demo).cash, chit.worth) }

    #[view]
    public fun shares(): UserShares { UserShares { amount: 0 } }

    struct Share has copy, drop, store { to: address, bps: u64 }

    public fun new_share(to: address, bps: u64): Share { Share { to, bps } }

    public fun divide(_shares: vector<Share>) {}
}
