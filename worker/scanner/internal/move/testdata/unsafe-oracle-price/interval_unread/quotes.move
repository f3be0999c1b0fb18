module desk::quotes;

use pyth::{pyth, price_info::PriceInfoObject};

public struct Desk has key { id: UID, last: u64 }

public fun refresh(desk: &mut Desk, feed: &PriceInfoObject, clock: &Clock) {
    let quote = pyth::get_price_no_older_than(feed, clock, 30);
    desk.last = quote.get_price().get_magnitude_if_positive() // want low `however wide`
}
