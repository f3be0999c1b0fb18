module quay::arrivals;

use wormhole::vaa::{Self, VAA};

public struct Quay has key {
    id: UID,
    funds: Balance<SUI>,
    toll: u64,
    turn: u64,
    used: ConsumedVAAs,
    seen: Table<Bytes32, bool>,
    orders: Table<u64, u64>,
}

fun init(quay: Quay) { transfer::share_object(quay) }

fun number_in(message: VAA): u64 { bcs::new(vaa::take_payload(message)).peel_u64() }

public fun land(quay: &mut Quay, message: VAA): Balance<SUI> { // want `submit an old one`
    quay.funds.split(number_in(message))
}

public fun set_toll(quay: &mut Quay, message: VAA) { quay.toll = number_in(message) } // want `submit an old one`

public fun land_once(quay: &mut Quay, message: VAA): Balance<SUI> {
    quay.seen.add(vaa::digest(&message), true);
    quay.funds.split(number_in(message))
}

public fun land_and_consume(quay: &mut Quay, message: VAA): Balance<SUI> {
    wormhole::consumed_vaas::consume(&mut quay.used, vaa::digest(&message));
    quay.funds.split(number_in(message))
}

public fun fill(quay: &mut Quay, message: VAA): Balance<SUI> {
    let amount = quay.orders.remove(number_in(message));
    quay.funds.split(amount)
}

public fun advance(quay: &mut Quay, message: VAA) {
    let turn = number_in(message);
    assert!(turn == quay.turn + 1);
    quay.turn = turn
}

public struct Berth has key { id: UID, is_free: bool, fee: Balance<SUI> }

public fun release(berth: &mut Berth, message: VAA): Balance<SUI> {
    assert!(!berth.is_free);
    berth.is_free = true;
    berth.fee.split(number_in(message))
}
