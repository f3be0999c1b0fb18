module desk::quotes;

use pyth::{i64, price, pyth, price_info::PriceInfoObject};

public struct Desk has key { id: UID, last: u64 }

fun read(feed: &PriceInfoObject, clock: &Clock): (u64, u64) {
    let quote = pyth::get_price_no_older_than(feed, clock, 30);
    (i64::get_magnitude_if_positive(&price::get_price(&quote)), price::get_conf(&quote))
}

public fun refresh(desk: &mut Desk, feed: &PriceInfoObject, clock: &Clock) {
    let (value, width) = read(feed, clock);
    assert!(width * 50 < value);
    desk.last = value
}
