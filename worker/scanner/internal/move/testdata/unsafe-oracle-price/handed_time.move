module stall::prices;

use supra::SupraSValueFeed::{Self, OracleHolder};

public struct Board has key { id: UID, price: u128 }

fun read(holder: &OracleHolder): (u128, u128) {
    let (price, _, published, _) = SupraSValueFeed::get_price(holder, 7);
    (price, published)
}

public fun chalk(board: &mut Board, holder: &OracleHolder) {
    let (price, _) = read(holder); // want `chalk takes a price`
    board.price = price
}

// That a price is not from the future says nothing about its age.
public fun chalk_past(board: &mut Board, holder: &OracleHolder, clock: &Clock) {
    let (price, published) = read(holder); // want `chalk_past takes a price`
    assert!(published <= clock.timestamp_ms() as u128);
    board.price = price
}

public fun chalk_fresh(board: &mut Board, holder: &OracleHolder, clock: &Clock) {
    let (price, published) = read(holder);
    assert!(clock.timestamp_ms() as u128 <= published + 60_000);
    board.price = price
}

public fun peek(holder: &OracleHolder): u128 {
    let (price, _) = read(holder);
    price
}

public struct Slip has key { id: UID, price: u128, published: u128 }

public fun copy_down(slip: &mut Slip, holder: &OracleHolder) {
    let (price, _, published, _) = SupraSValueFeed::get_price(holder, 7);
    slip.price = price;
    slip.published = published
}
