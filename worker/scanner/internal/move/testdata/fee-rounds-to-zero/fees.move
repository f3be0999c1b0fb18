module demo::fees {
    const RATE: u64 = 25;
    const BASE: u64 = 10_000;
    const MIN_ORDER: u64 = 400;

    public fun net(amount: u64, fee_bps: u64): u64 {
        assert!(amount > 0, 1);
        let fee = ((amount as u128) * (fee_bps as u128) / 10_000 as u64); // want `rounded down`
        if (fee > 0) collect(fee);
        amount - fee
    }

    public fun with_helper(amount: u64): u64 { let fee = math64::mul_div(amount, RATE, BASE); amount - fee } // want `mul_div`

    public fun fee_with_minimum_size(size: u64): u64 {
        assert!(size >= MIN_ORDER, 1);
        size * RATE / BASE
    }

    public fun fee_refusing_zero(size: u64): u64 {
        let fee = size * RATE / BASE;
        assert!(fee > 0, 1);
        fee
    }

    public fun fee_raised(size: u64): u64 {
        let fee = size * RATE / BASE;
        if (fee == 0) 1 else fee
    }

    public fun fee_with_floor(size: u64): u64 { math64::max(size * RATE / BASE, 1) }

    public fun fee_rounded_up(size: u64): u64 { (size * RATE + BASE - 1) / BASE }

    public fun reward(stake: u64): u64 { stake * RATE / BASE }

    public fun after_fee(amount: u64): u64 { amount * (BASE - RATE) / BASE }
}
