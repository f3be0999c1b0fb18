module shed::tools {
    use aptos_framework::fungible_asset::{Self, FungibleAsset, Metadata};
    use aptos_framework::object::{Self, ExtendRef, Object};
    use aptos_framework::primary_fungible_store;

    struct Shed has key { door: ExtendRef, tool: Object<Metadata> }
    struct Slip { count: u64 }

    public fun lend(count: u64): (FungibleAsset, Slip) acquires Shed {
        let shed = borrow_global<Shed>(@shed);
        let keeper = object::generate_signer_for_extending(&shed.door);
        (primary_fungible_store::withdraw(&keeper, shed.tool, count), Slip { count })
    }

    public fun bring_back(tools: FungibleAsset, slip: Slip) { // want `never asks which asset`
        let Slip { count } = slip;
        assert!(fungible_asset::amount(&tools) >= count, 1);
        primary_fungible_store::deposit(@shed, tools)
    }

    public fun bring_back_same(tools: FungibleAsset, slip: Slip) acquires Shed {
        let Slip { count } = slip;
        assert!(fungible_asset::amount(&tools) >= count, 1);
        assert!(fungible_asset::asset_metadata(&tools) == borrow_global<Shed>(@shed).tool, 2);
        primary_fungible_store::deposit(@shed, tools)
    }
}
