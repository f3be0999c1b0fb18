module quay::arrivals;

use wormhole::vaa::{Self, VAA};

public struct Pilot has key { id: UID }
public struct Quay has key {
    id: UID,
    funds: Balance<SUI>,
    toll: u64,
    peers: Table<u16, ExternalAddress>,
    letters: Table<ExternalAddress, vector<u8>>,
}

fun init(quay: Quay, ctx: &mut TxContext) {
    transfer::share_object(quay);
    transfer::transfer(Pilot { id: object::new(ctx) }, ctx.sender())
}

fun number_in(payload: vector<u8>): u64 { bcs::new(payload).peel_u64() }

public fun land(quay: &mut Quay, state: &State, bytes: vector<u8>, clock: &Clock): Balance<SUI> { // want `never asks`
    let message = vaa::parse_and_verify(state, bytes, clock);
    quay.funds.split(number_in(vaa::take_payload(message)))
}

// Anybody can deploy a contract on the right chain.
public fun set_toll(quay: &mut Quay, message: VAA) { // want `which contract`
    let (chain, _, payload) = vaa::take_emitter_info_and_payload(message);
    assert!(chain == 2);
    quay.toll = number_in(payload)
}

public fun set_toll_for_peer(quay: &mut Quay, message: VAA) {
    let (chain, emitter, payload) = vaa::take_emitter_info_and_payload(message);
    assert!(quay.peers[chain] == emitter);
    quay.toll = number_in(payload)
}

fun is_peer(quay: &Quay, message: &VAA): bool { quay.peers[message.emitter_chain()] == message.emitter_address() }

public fun land_from_peer(quay: &mut Quay, message: VAA): Balance<SUI> {
    assert!(quay.is_peer(&message));
    quay.funds.split(number_in(message.take_payload()))
}

public fun set_toll_if_vetted(quay: &mut Quay, message: VAA) {
    customs::desk::vet(&message);
    quay.toll = number_in(vaa::take_payload(message))
}

public fun set_toll_by_pilot(_: &Pilot, quay: &mut Quay, message: VAA) {
    quay.toll = number_in(vaa::take_payload(message))
}

public fun file(quay: &mut Quay, message: VAA) {
    let (_, emitter, payload) = vaa::take_emitter_info_and_payload(message);
    quay.letters.add(emitter, payload)
}

public fun peek(message: &VAA): u64 { number_in(vaa::payload(message)) }
