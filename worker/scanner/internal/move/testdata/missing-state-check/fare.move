module tram::fares {
    use std::signer;

    struct Purse has key { value: u64 }
    struct Meter has key { miles: u64 }

    public entry fun join(rider: &signer) {
        move_to(rider, Purse { value: 100 });
        move_to(rider, Meter { miles: 1 });
    }

    public entry fun ride(rider: &signer, extra: u64) acquires Purse, Meter {
        let meter = borrow_global_mut<Meter>(signer::address_of(rider));
        let fare = meter.miles * extra;
        let purse = borrow_global_mut<Purse>(signer::address_of(rider));
        assert!(fare <= purse.value, 1);
        purse.value = purse.value - fare;
        meter.miles = meter.miles + extra;
    }

    public entry fun discard(rider: &signer, amount: u64) acquires Purse {
        let purse = borrow_global_mut<Purse>(signer::address_of(rider));
        purse.value = purse.value - amount;
    }
}
