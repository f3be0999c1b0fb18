module till::sales;

use pyth::{pyth, price_info::PriceInfoObject};

public struct Till has key { id: UID, stock: Balance<ORE> }

public fun draw(till: &mut Till, feed: &PriceInfoObject, age: u64, clock: &Clock): Balance<ORE> {
    let price = pyth::get_price_no_older_than(feed, clock, age).get_price().get_magnitude_if_positive();
    till.stock.split(1000 / price) // want high `how old the price may be`
}

public fun draw_fresh(till: &mut Till, feed: &PriceInfoObject, age: u64, clock: &Clock): Balance<ORE> {
    assert!(age <= 60);
    let price = pyth::get_price_no_older_than(feed, clock, age).get_price().get_magnitude_if_positive(); // want low `however wide`
    till.stock.split(1000 / price)
}
