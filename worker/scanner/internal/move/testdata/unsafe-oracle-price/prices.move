module demo::prices;

use pyth::{price::{Self, Price}, pyth::{Self, get_price_unsafe as latest}};

public fun stale(feed: &PriceInfoObject): Price { pyth::get_price_unsafe(feed) } // want high `pyth::get_price_unsafe`

public fun renamed(feed: &PriceInfoObject, deadline: u64, clock: &Clock): Price {
    assert!(clock.timestamp_ms() < deadline);
    latest(feed) // want high `renamed takes a price`
}

public fun get_ema_price_unsafe(feed: &PriceInfoObject): Price { pyth::get_ema_price_unsafe(feed) } // want high `any age`

public fun bounded(feed: &PriceInfoObject, clock: &Clock): Price { pyth::get_price_no_older_than(feed, clock, 60) }

public fun checked(feed: &PriceInfoObject, clock: &Clock): Price {
    let price = read(feed);
    assert!(clock.timestamp_ms() / 1000 - price.get_timestamp() <= 60);
    price
}

public fun dated(feed: &PriceInfoObject): (I64, u64) {
    let price = pyth::get_price_unsafe(feed);
    (price::get_price(&price), price::get_timestamp(&price))
}

public fun local(): u64 { price_unchecked() }

fun read(feed: &PriceInfoObject): Price { pyth::get_price_unsafe(feed) }

fun price_unchecked(): u64 { 1 }

public fun from_feed(feed: &PriceInfoObject): Price {
    feed.get_price_info_from_price_info_object().get_price_feed().get_price() // want high `from_feed`
}
