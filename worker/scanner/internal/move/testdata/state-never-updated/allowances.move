module fair::passes;

struct Passes has key { left: Table<address, u64>, most: Table<u8, u64>, sold: u64 }

public fun enter(guest: &signer) {
    let passes = borrow_global_mut<Passes>(@fair);
    let left = table::borrow_mut(&mut passes.left, signer::address_of(guest)); // want medium `never changes it`
    assert!(*left > 0);
}

public fun enter_once(guest: &signer, day: u8) {
    let passes = borrow_global_mut<Passes>(@fair);
    let left = table::borrow_mut(&mut passes.left, signer::address_of(guest));
    let most = table::borrow_mut(&mut passes.most, day);
    assert!(*left > 0 && passes.sold < *most);
    *left = *left - 1;
}
