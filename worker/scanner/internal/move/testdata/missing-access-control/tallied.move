module ferry::dock;

use sui::ecdsa_k1;

public struct Dock has key { id: UID, cargo: Balance<SUI>, wardens: vector<vector<u8>>, needed: u64 }

fun init(ctx: &mut TxContext) {
    transfer::share_object(Dock { id: object::new(ctx), cargo: balance::zero(), wardens: vector[], needed: 2 });
}

public fun unload(dock: &mut Dock, amount: u64, seals: vector<vector<u8>>): Balance<SUI> {
    let (mut good, mut n) = (0, 0);
    while (n < seals.length()) {
        let warden = ecdsa_k1::secp256k1_ecrecover(&seals[n], &bcs::to_bytes(&amount), 1);
        if (dock.wardens.contains(&warden)) good = good + 1;
        n = n + 1;
    };
    assert!(good >= dock.needed);
    dock.cargo.split(amount)
}

public fun unload_uncounted(dock: &mut Dock, amount: u64, seals: vector<vector<u8>>): Balance<SUI> {
    let (mut good, mut n) = (0, 0);
    while (n < seals.length()) {
        let warden = ecdsa_k1::secp256k1_ecrecover(&seals[n], &bcs::to_bytes(&amount), 1);
        if (dock.wardens.contains(&warden)) good = good + 1;
        n = n + 1;
    };
    dock.cargo.split(amount) // want critical `take from Dock.cargo`
}

public fun unload_as_asked(dock: &mut Dock, amount: u64, needed: u64, seals: vector<vector<u8>>): Balance<SUI> {
    let (mut good, mut n) = (0, 0);
    while (n < seals.length()) {
        let warden = ecdsa_k1::secp256k1_ecrecover(&seals[n], &bcs::to_bytes(&amount), 1);
        if (dock.wardens.contains(&warden)) good = good + 1;
        n = n + 1;
    };
    assert!(good >= needed);
    dock.cargo.split(amount) // want critical `take from Dock.cargo`
}
