module checks::ranges {
    use std::error;

    struct Pair has key { x: u64, y: u64 }

    public fun test(pair: &mut Pair, kind: u8, x: u64, y: u64) {
        assert!(kind != 1 || kind != 2, 1); // want `always holds`
        assert!(x >= 10 || x <= 100, 1); // want `always holds`
        if (y < 10 && y > 100) abort 1; // want `never holds`
        assert!(x > 0 && x > 0, 1); // want `the same test twice`
        assert!(pair.x >= x, 2);
        assert!(pair.x >= x, 3); // want `asserted twice in a row`
        if (x == 7) { error::invalid_argument(4); }; // want `only works out an error code`
        pair.y = pair.y; // want `assigns a value to itself`
    }

    public fun sound(kind: u8, x: u64, y: u64) {
        assert!(kind == 1 || kind == 2, error::invalid_argument(1));
        assert!(x >= 10 && x <= 100, 1);
        if (y < 10 || y > 100) abort error::out_of_range(1);
        assert!(x != 1 || y != 2, 1);
    }
}
