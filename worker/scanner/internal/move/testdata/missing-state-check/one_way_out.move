module span::gate;

struct Controls has key { halted: bool, until: u64 }
struct Gate has key { locked: Coin<Gold>, key: vector<u8>, sent: Table<address, u64> }

public entry fun halt(warden: &signer, until: u64) {
    assert!(signer::address_of(warden) == @span);
    let controls = borrow_global_mut<Controls>(@span);
    controls.halted = true;
    controls.until = until;
}

// Anybody may lift a pause that has run out, and it is a role's switch all the same.
public entry fun lift() {
    let controls = borrow_global_mut<Controls>(@span);
    assert!(controls.until <= timestamp::now_seconds());
    controls.halted = false;
}

public entry fun send(user: &signer, n: u64) {
    assert!(!borrow_global<Controls>(@span).halted);
    let gate = borrow_global_mut<Gate>(@span);
    coin::merge(&mut gate.locked, coin::withdraw(user, n));
    table::add(&mut gate.sent, signer::address_of(user), n);
}

public entry fun receive(to: address, n: u64, signature: vector<u8>) { // want medium `receive pays out without the test`
    let gate = borrow_global_mut<Gate>(@span);
    assert!(ed25519::signature_verify_strict(&signature, &gate.key, message(to, n)));
    coin::deposit(to, coin::extract(&mut gate.locked, n));
}
