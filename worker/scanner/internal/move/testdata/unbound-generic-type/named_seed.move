module market::stands {
    use aptos_framework::fungible_asset::{Self, Metadata};
    use aptos_framework::object::{Self, ExtendRef, Object};
    use std::{bcs, string};

    struct Market has key { right: ExtendRef }
    struct Stand has key { ware: Object<Metadata> }

    fun put_up(seed: vector<u8>, ware: Object<Metadata>) acquires Market {
        let market = object::generate_signer_for_extending(&borrow_global<Market>(@market).right);
        move_to(&object::generate_signer(&object::create_named_object(&market, seed)), Stand { ware })
    }

    public entry fun by_symbol(ware: Object<Metadata>) acquires Market {
        put_up(*string::bytes(&fungible_asset::symbol(ware)), ware) // want medium `take the address first`
    }

    public entry fun by_address(ware: Object<Metadata>) acquires Market {
        put_up(bcs::to_bytes(&object::object_address(&ware)), ware)
    }
}
