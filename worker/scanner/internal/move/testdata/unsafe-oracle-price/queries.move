module lend::prices;

use pyth::{price_info::PriceInfoObject, pyth};
use switchboard::{aggregator::{Self, Aggregator}, decimal};

public struct Market has key { id: UID, price: u64 }

fun latest(info: &PriceInfoObject): u64 {
    pyth::get_price_unsafe(info).get_price().get_magnitude_if_positive() // want low `one of any age`
}

public fun preview(info: &PriceInfoObject): u64 { latest(info) }

public fun refresh(market: &mut Market, info: &PriceInfoObject, clock: &Clock) {
    market.price = pyth::get_price_no_older_than(info, clock, 60).get_price().get_magnitude_if_positive() // want low `however wide`
}

public fun size(feed: &Aggregator): (u128, u64) {
    let current = aggregator::current_result(feed);
    (decimal::value(aggregator::result(current)), aggregator::timestamp_ms(current)) // want medium `whether it is negative`
}

public fun positive(feed: &Aggregator): (u128, u64) {
    let current = aggregator::current_result(feed);
    let result = aggregator::result(current);
    assert!(!decimal::neg(result));
    (decimal::value(result), aggregator::timestamp_ms(current))
}
