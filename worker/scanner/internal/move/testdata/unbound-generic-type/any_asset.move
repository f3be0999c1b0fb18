module bank::books {
    use aptos_framework::{coin, fungible_asset::{Self, FungibleAsset, Metadata}, object::Object, primary_fungible_store};
    use aptos_std::table::{Self, Table};
    use std::signer;

    struct Books has key { asset: Object<Metadata>, saved: Table<address, u64> }
    struct Typed<phantom C> has key { total: u64 }

    fun credit(who: address, amount: u64) acquires Books {
        let saved = table::borrow_mut(&mut borrow_global_mut<Books>(@bank).saved, who);
        *saved = *saved + amount;
    }

    public fun put(who: address, paid: FungibleAsset) acquires Books { // want high `picks with .paid.`
        credit(who, fungible_asset::amount(&paid));
        primary_fungible_store::deposit(@bank, paid);
    }

    public fun put_checked(who: address, paid: FungibleAsset) acquires Books {
        assert!(fungible_asset::asset_metadata(&paid) == borrow_global<Books>(@bank).asset, 1);
        credit(who, fungible_asset::amount(&paid));
        primary_fungible_store::deposit(@bank, paid);
    }

    public entry fun send(user: &signer, asset: Object<Metadata>, amount: u64) acquires Books { // want high `.asset.`
        primary_fungible_store::transfer(user, asset, @bank, amount);
        credit(signer::address_of(user), amount);
    }

    public entry fun send_checked(user: &signer, asset: Object<Metadata>, amount: u64) acquires Books {
        assert!(asset == borrow_global<Books>(@bank).asset, 1);
        primary_fungible_store::transfer(user, asset, @bank, amount);
        credit(signer::address_of(user), amount);
    }

    public entry fun pay<C>(user: &signer, amount: u64) acquires Books { // want high `picks with .C.`
        coin::transfer<C>(user, @bank, amount);
        credit(signer::address_of(user), amount);
    }

    public entry fun pay_typed<C>(user: &signer, amount: u64) acquires Typed {
        coin::transfer<C>(user, @bank, amount);
        let typed = borrow_global_mut<Typed<C>>(@bank);
        typed.total = typed.total + amount;
    }
}
