module gift::vouchers;

use sui::ed25519::ed25519_verify;

public struct Desk has key { id: UID, key: vector<u8>, funds: Balance<SUI>, used: Table<u64, bool>, paid: u64, serial: u64 }

public fun redeem(desk: &mut Desk, amount: u64, signature: vector<u8>): Balance<SUI> {
    assert!(ed25519_verify(&signature, &desk.key, &bcs::to_bytes(&amount)));
    desk.paid = desk.paid + amount;
    desk.funds.split(amount) // want `keeps no record of it`
}

public fun redeem_once(desk: &mut Desk, amount: u64, signature: vector<u8>): Balance<SUI> {
    assert!(ed25519_verify(&signature, &desk.key, &bcs::to_bytes(&amount)));
    desk.used.add(amount, true);
    desk.funds.split(amount)
}

public fun redeem_in_order(desk: &mut Desk, signature: vector<u8>): Balance<SUI> {
    assert!(ed25519_verify(&signature, &desk.key, &bcs::to_bytes(&desk.serial)));
    desk.serial = desk.serial + 1;
    desk.funds.split(10)
}
