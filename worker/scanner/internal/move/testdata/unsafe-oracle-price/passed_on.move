module relay::prices;

use switchboard::aggregator::{Self, Aggregator};
use supra::SupraSValueFeed::{Self, OracleHolder};

public struct Note has key { id: UID, price: u128, at: u64 }

fun read(feed: &Aggregator): (u128, u64) {
    let (value, at) = aggregator::latest_value(feed);
    (value.mantissa(), at)
}

// Whoever uses the price has its time too.
public fun keep(note: &mut Note, feed: &Aggregator) {
    let (price, at) = read(feed);
    note.price = price;
    note.at = at
}

public fun forward(request: &mut Request, holder: &OracleHolder) {
    let (price, _, at, _) = SupraSValueFeed::get_price(holder, 1);
    hub::request::answer(request, price, at)
}

// A test that the time fits its type is none of its age.
public fun take(note: &mut Note, holder: &OracleHolder) {
    let (price, _, at, _) = SupraSValueFeed::get_price(holder, 1); // want `never checks when`
    assert!(at <= 0xffff_ffff_ffff);
    note.price = price
}

public fun forward_late(request: &mut Request, holder: &OracleHolder, clock: &Clock) {
    let (price, _, at, _) = SupraSValueFeed::get_price(holder, 1); // want `never checks when`
    hub::request::answer(request, price, at)
}
