module vault::permits;

use sui::ed25519;

public struct Vault has key { id: UID, key: vector<u8>, funds: Balance<SUI>, held: Table<address, u64>, seen: VecSet<u64> }
public struct Permit has drop { n: u64, salt: u64 }

public fun draw(vault: &mut Vault, n: u64, salt: u64, proof: vector<u8>, ctx: &TxContext): Balance<SUI> {
    assert!(ed25519::ed25519_verify(&proof, &vault.key, &bcs::to_bytes(&Permit { n, salt })));
    let held = &mut vault.held[ctx.sender()];
    *held = *held - n;
    vault.funds.split(n) // want high `keeps no record`
}

public fun draw_once(vault: &mut Vault, n: u64, salt: u64, proof: vector<u8>, ctx: &TxContext): Balance<SUI> {
    assert!(ed25519::ed25519_verify(&proof, &vault.key, &bcs::to_bytes(&Permit { n, salt })));
    vault.seen.insert(salt);
    let held = &mut vault.held[ctx.sender()];
    *held = *held - n;
    vault.funds.split(n)
}

public fun pay_in(vault: &mut Vault, paid: Balance<SUI>, ctx: &TxContext) {
    let held = &mut vault.held[ctx.sender()];
    *held = *held + paid.value();
    vault.funds.join(paid);
}
