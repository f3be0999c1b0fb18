module gate::passes;

use sui::{bcs, ecdsa_k1, ed25519};

public struct Gate has key {
    id: UID,
    key: vector<u8>,
    funds: Balance<SUI>,
    numbers: Table<u64, bool>,
    seen: Table<vector<u8>, bool>,
    until: u64,
}

fun init(gate: Gate) { transfer::share_object(gate) }

fun message(amount: u64, term: u64, ctx: &TxContext): vector<u8> {
    let mut bytes = bcs::to_bytes(&amount);
    bytes.append(bcs::to_bytes(&term));
    bytes.append(bcs::to_bytes(&ctx.sender()));
    bytes
}

public fun draw(gate: &mut Gate, amount: u64, number: u64, mark: vector<u8>, ctx: &TxContext): Balance<SUI> {
    assert!(ed25519::ed25519_verify(&mark, &gate.key, &message(amount, 0, ctx))); // want high `each new value`
    gate.numbers.add(number, true);
    gate.funds.split(amount)
}

public fun draw_once(gate: &mut Gate, amount: u64, number: u64, mark: vector<u8>, ctx: &TxContext): Balance<SUI> {
    assert!(ed25519::ed25519_verify(&mark, &gate.key, &message(amount, number, ctx)));
    gate.numbers.add(number, true);
    gate.funds.split(amount)
}

public fun hurry(gate: &mut Gate, n: u64, by: u64, mark: vector<u8>, clock: &Clock, ctx: &TxContext): Balance<SUI> {
    assert!(clock.timestamp_ms() < by);
    assert!(ed25519::ed25519_verify(&mark, &gate.key, &message(n, 0, ctx))); // want medium `never expires`
    gate.seen.add(mark, true);
    gate.funds.split(n)
}

public fun in_time(gate: &mut Gate, n: u64, by: u64, mark: vector<u8>, clock: &Clock, ctx: &TxContext): Balance<SUI> {
    assert!(clock.timestamp_ms() < by);
    assert!(ed25519::ed25519_verify(&mark, &gate.key, &message(n, by, ctx)));
    gate.seen.add(mark, true);
    gate.funds.split(n)
}
