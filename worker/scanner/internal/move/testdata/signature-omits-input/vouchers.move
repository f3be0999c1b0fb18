module gift::vouchers;

use sui::ed25519::ed25519_verify;

public struct Desk has key { id: UID, key: vector<u8>, funds: Balance<SUI>, used: Table<u64, bool>, paid: u64, serial: u64 }

public fun any_amount(desk: &mut Desk, amount: u64, signature: vector<u8>, ctx: &TxContext): Balance<SUI> {
    assert!(ed25519_verify(&signature, &desk.key, &bcs::to_bytes(&ctx.sender()))); // want `the amount .amount.`
    desk.funds.split(amount)
}

public fun any_payee(desk: &mut Desk, amount: u64, signature: vector<u8>): Balance<SUI> {
    assert!(ed25519_verify(&signature, &desk.key, &bcs::to_bytes(&amount))); // want `who is paid`
    desk.funds.split(amount)
}

public fun by_helpers(desk: &mut Desk, amount: u64, signature: vector<u8>, ctx: &TxContext): Balance<SUI> {
    let mut message = bcs::to_bytes(&ctx.sender());
    write(&mut message, amount);
    assert!(ed25519_verify(&signature, &desk.key, &message));
    desk.funds.split(amount)
}

fun write(message: &mut vector<u8>, number: u64) { message.append(bcs::to_bytes(&number)) }

public fun up_to(desk: &mut Desk, amount: u64, most: u64, signature: vector<u8>, ctx: &TxContext): Balance<SUI> {
    let mut message = bcs::to_bytes(&ctx.sender());
    message.append(bcs::to_bytes(&most));
    assert!(ed25519_verify(&signature, &desk.key, &message) && amount <= most);
    desk.funds.split(amount)
}
