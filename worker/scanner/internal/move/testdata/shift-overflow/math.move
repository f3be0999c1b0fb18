module demo::math {
    const LIMIT: u256 = 1 << 192;
    const MAX_U64: u128 = 0xffff_ffff_ffff_ffff;

    public fun wrong_mask(n: u256): (u256, bool) {
        let mask = 0xffffffffffffffff << 192;
        if (n > mask) (0, true) else (n << 64, false) // want high `n > mask. is too loose: the value must be below 2\^192`
    }

    public fun off_by_one(n: u256): u256 {
        if (n > LIMIT) abort 1;
        n << 64 // want high `too loose`
    }

    public fun unguarded(n: u128): u128 { n << 64 } // want low `nothing limits`

    public fun lower_bound_only(n: u128): u128 {
        assert!(n > 0, 1);
        n << 64 // want low `nothing limits`
    }

    public fun barely_widened(n: u64): u128 { (n as u128) << 65 } // want low `nothing limits`

    public fun whole_width(n: u8): u8 { n >> 8 } // want medium `always aborts`

    public fun by_variable(n: u64): u64 { let by = 60 + 4; n << by } // want medium `by 64 bits`

    public fun exact(n: u256): (u256, bool) { if (n >= LIMIT) (0, true) else (n << 64, false) }

    public fun by_constant(n: u128): u128 {
        assert!(n <= MAX_U64, 1);
        n << 64
    }

    public fun upper_bits(n: u128): u128 {
        assert!(n >> 64 == 0, 1);
        n << 64
    }

    public fun in_helper(n: u128): u128 { assert_small(n); n << 64 }

    public fun round_trip(n: u128): u128 {
        let shifted = n << 64;
        assert!(shifted >> 64 == n, 1);
        shifted
    }

    public fun widened(n: u64): u128 { (n as u128) << 64 }

    public fun masked(n: u64): u64 { (n & 0xff) << 56 }

    public fun flag(bit: u8): u64 { 1u64 << bit }

    public fun append(word: u64, byte: u8): u64 { word << 8 | (byte as u64) }

    fun assert_small(n: u128) { assert!(n <= MAX_U64, 1) }

    public fun by_mask(n: u128): u128 { if (n & (MAX_U64 << 64) != 0) 0 else n << 64 }

    public fun scaled(n: u64): u64 { assert!(n < 1000, 1); (n * 4) << 8 }

    fun rotate_hash(n: u64): u64 { n << 5 } // want low `nothing limits`
}
