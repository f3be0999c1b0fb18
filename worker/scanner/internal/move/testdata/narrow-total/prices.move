module swap::average;

public struct Pair has key { id: UID, x: Balance<X>, y: Balance<Y>, sum: u128, wide_sum: u256, last: u64 }

public fun note(pair: &mut Pair, clock: &Clock) {
    let price = ((pair.y.value() as u128) << 64) / (pair.x.value() as u128);
    let elapsed = clock.timestamp_ms() - pair.last;
    pair.sum = pair.sum + price * (elapsed as u128); // want medium `It cannot wrap`
    pair.wide_sum = pair.wide_sum + (price as u256) * (elapsed as u256);
    pair.last = clock.timestamp_ms();
}
