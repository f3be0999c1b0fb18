module loan::interest;

const YEAR: u64 = 31_536_000_000;

public fun in_points(owed: u64, points: u64, since: u64, clock: &Clock): u64 {
    owed * (points / YEAR) * (clock.timestamp_ms() - since) / 10_000 // want medium `is zero for any rate`
}

public fun divided_last(owed: u64, points: u64, since: u64, clock: &Clock): u64 {
    owed * points * (clock.timestamp_ms() - since) / (10_000 * YEAR)
}
