module loan::terms;

use pyth::price::{Self, Price};

const DAY: u64 = 86_400;
const YEAR: u64 = 31_536_000;

public struct Loan has key { id: UID, since: u64, due: u64, seen: u64, owed: u64, rate: u64 }

public fun start(loan: &mut Loan, clock: &Clock) {
    loan.since = clock.timestamp_ms();
    loan.seen = clock.timestamp_ms() / 1000;
    loan.due = clock.timestamp_ms() + 7 * DAY; // want `milliseconds with one in seconds`
}

public fun is_stale(loan: &Loan, clock: &Clock): bool {
    clock.timestamp_ms() > loan.seen // want `Loan.seen as milliseconds, but start treats it as seconds`
}

public fun interest(loan: &Loan, clock: &Clock): u64 {
    loan.owed * (clock.timestamp_ms() - loan.since) / YEAR // want `by a period in seconds`
}

public fun is_fresh(quote: &Price, clock: &Clock): bool {
    clock.timestamp_ms() - price::get_timestamp(quote) < 60 // want `milliseconds with one in seconds`
}

fun seconds(clock: &Clock): u64 { clock.timestamp_ms() / 1_000 }

public fun converted(loan: &Loan, quote: &Price, clock: &Clock): bool {
    seconds(clock) > loan.seen + DAY && price::get_timestamp(quote) * 1000 < clock.timestamp_ms() + DAY * 1000
}

public fun days(loan: &Loan, clock: &Clock): u64 { (clock.timestamp_ms() - loan.since) / DAY / 1000 }
