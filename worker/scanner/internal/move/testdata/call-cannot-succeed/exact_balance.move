module silo::store {
    use aptos_framework::fungible_asset::Metadata;
    use aptos_framework::object::Object;
    use aptos_framework::primary_fungible_store;

    struct Silo has key { grain: Object<Metadata>, held: u64 }

    public entry fun fill(farmer: &signer, amount: u64) acquires Silo {
        let silo = borrow_global_mut<Silo>(@silo);
        assert!(primary_fungible_store::balance(@silo, silo.grain) == silo.held, 1); // want `one unit`
        primary_fungible_store::transfer(farmer, silo.grain, @silo, amount);
        silo.held = silo.held + amount
    }

    public entry fun top_up(farmer: &signer, amount: u64) acquires Silo {
        let silo = borrow_global_mut<Silo>(@silo);
        assert!(primary_fungible_store::balance(@silo, silo.grain) >= silo.held, 1);
        primary_fungible_store::transfer(farmer, silo.grain, @silo, amount);
        silo.held = silo.held + amount
    }
}
