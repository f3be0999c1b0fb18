module gate::passes;

use sui::{bcs, ed25519};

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

public fun draw(gate: &mut Gate, amount: u64, deadline: u64, mark: vector<u8>, ctx: &TxContext): Balance<SUI> {
    assert!(ed25519::ed25519_verify(&mark, &gate.key, &message(amount, deadline, ctx))); // want `with the clock`
    gate.seen.add(mark, true);
    gate.funds.split(amount)
}

public fun extend(gate: &mut Gate, expiry: u64, mark: vector<u8>, ctx: &TxContext) {
    assert!(ed25519::ed25519_verify(&mark, &gate.key, &message(0, expiry, ctx)));
    gate.seen.add(mark, true);
    gate.until = expiry
}
