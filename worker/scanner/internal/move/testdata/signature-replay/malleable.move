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

public fun draw(gate: &mut Gate, amount: u64, mark: vector<u8>, ctx: &TxContext): Balance<SUI> {
    assert!(ecdsa_k1::secp256k1_ecrecover(&mark, &message(amount, 0, ctx), 0) == gate.key);
    gate.seen.add(mark, true); // want `works twice`
    gate.funds.split(amount)
}

public fun draw_by_message(gate: &mut Gate, amount: u64, mark: vector<u8>, ctx: &TxContext): Balance<SUI> {
    let said = message(amount, 0, ctx);
    assert!(ecdsa_k1::secp256k1_ecrecover(&mark, &said, 0) == gate.key);
    gate.seen.add(said, true);
    gate.funds.split(amount)
}

// Only the signer can make a second Ed25519 signature.
public fun draw_by_edwards(gate: &mut Gate, amount: u64, mark: vector<u8>, ctx: &TxContext): Balance<SUI> {
    assert!(ed25519::ed25519_verify(&mark, &gate.key, &message(amount, 0, ctx)));
    gate.seen.add(mark, true);
    gate.funds.split(amount)
}
