module adapter::rule;

use hub::request::{Self, Request};
use pyth::{price, price_info::{Self, PriceInfoObject}, pyth};

public struct Feeds has key { id: UID, feed: ID }

public fun post(request: &mut Request, feed: &PriceInfoObject, clock: &Clock) {
    let quote = pyth::get_price_no_older_than(feed, clock, 30); // want `never asks which feed`
    request::answer(request, price::get_price(&quote));
}

public fun post_listed(request: &mut Request, feeds: &Feeds, feed: &PriceInfoObject, clock: &Clock) {
    assert!(object::id(feed) == feeds.feed);
    let quote = pyth::get_price_no_older_than(feed, clock, 30);
    request::answer(request, price::get_price(&quote));
}

public struct Mint has key { id: UID, notes: Supply<Note>, gold: u64 }

public fun print(mint: &mut Mint, n: u64, feed: &PriceInfoObject, clock: &Clock): Balance<Note> {
    let quote = pyth::get_price_no_older_than(feed, clock, 30); // want `print goes by the price`
    assert!(n <= mint.gold * price::get_price(&quote).get_magnitude_if_positive());
    mint.notes.increase_supply(n)
}
