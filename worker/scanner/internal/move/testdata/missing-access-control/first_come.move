module town::hall {
    use aptos_framework::account::{Self, SignerCapability};
    use std::signer;

    struct Seal has key { right: SignerCapability }
    struct Hall has key { mayor: address, tax: u64 }
    struct Plaque has key { donor: address }

    fun town(): signer acquires Seal { account::create_signer_with_capability(&borrow_global<Seal>(@town).right) }

    public entry fun found(founder: &signer) acquires Seal {
        move_to(&town(), Hall { mayor: signer::address_of(founder), tax: 0 }) // want high `choose Hall.mayor`
    }

    public entry fun found_by_charter(founder: &signer, mayor: address) acquires Seal {
        assert!(signer::address_of(founder) == @town, 1);
        move_to(&town(), Hall { mayor, tax: 0 })
    }

    // A name on a plaque gives no power.
    public entry fun unveil(donor: &signer) acquires Seal {
        move_to(&town(), Plaque { donor: signer::address_of(donor) })
    }

    public entry fun levy(mayor: &signer, tax: u64) acquires Hall {
        let hall = borrow_global_mut<Hall>(@square);
        assert!(signer::address_of(mayor) == hall.mayor, 2);
        hall.tax = tax
    }
}
