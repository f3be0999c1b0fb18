module lend::market;

use pyth::{price_info::PriceInfoObject, pyth};

public struct Key has key { id: UID }
public struct Market has key { id: UID, feed: vector<u8>, feeds: VecSet<ID>, price: u64, funds: Balance<SUI> }

fun price(info: &PriceInfoObject, clock: &Clock): u64 {
    pyth::get_price_no_older_than(info, clock, 60).get_price().get_magnitude_if_positive() // want `never asks which feed`
}

public fun sell(market: &mut Market, amount: u64, info: &PriceInfoObject, clock: &Clock): Balance<SUI> {
    market.funds.split(amount * price(info, clock))
}

public fun by_identifier(market: &mut Market, info: &PriceInfoObject, clock: &Clock) {
    assert!(info.get_price_info_from_price_info_object().get_price_identifier().get_bytes() == market.feed);
    market.price = pyth::get_price_no_older_than(info, clock, 60).get_price().get_magnitude_if_positive();
}

public fun by_list(market: &mut Market, info: &PriceInfoObject, clock: &Clock) {
    assert!(market.feeds.contains(&object::id(info)));
    market.price = pyth::get_price_no_older_than(info, clock, 60).get_price().get_magnitude_if_positive();
}

public fun by_role(_: &Key, market: &mut Market, info: &PriceInfoObject, clock: &Clock) {
    market.price = pyth::get_price_no_older_than(info, clock, 60).get_price().get_magnitude_if_positive();
}
