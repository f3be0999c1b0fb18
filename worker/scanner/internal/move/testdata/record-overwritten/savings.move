module bank::savings {
    use std::signer;
    use aptos_framework::coin::{Self, Coin};
    use aptos_std::table::{Self, Table};

    struct Bank has key { funds: Coin<Gold>, saved: Table<address, u64>, latest: Table<address, u64> }

    public entry fun deposit(user: &signer, amount: u64) acquires Bank {
        let bank = borrow_global_mut<Bank>(@bank);
        coin::merge(&mut bank.funds, coin::withdraw<Gold>(user, amount));
        table::upsert(&mut bank.latest, signer::address_of(user), amount);
        table::upsert(&mut bank.saved, signer::address_of(user), amount); // want `sets Bank.saved to the amount`
    }

    public entry fun first_deposit(user: &signer, amount: u64) acquires Bank {
        let bank = borrow_global_mut<Bank>(@bank);
        coin::merge(&mut bank.funds, coin::withdraw<Gold>(user, amount));
        table::add(&mut bank.saved, signer::address_of(user), amount);
    }

    public entry fun only_deposit(user: &signer, amount: u64) acquires Bank {
        let bank = borrow_global_mut<Bank>(@bank);
        assert!(!table::contains(&bank.saved, signer::address_of(user)), 1);
        coin::merge(&mut bank.funds, coin::withdraw<Gold>(user, amount));
        table::upsert(&mut bank.saved, signer::address_of(user), amount);
    }

    public entry fun withdraw(user: &signer) acquires Bank {
        let bank = borrow_global_mut<Bank>(@bank);
        let amount = table::remove(&mut bank.saved, signer::address_of(user));
        coin::deposit(signer::address_of(user), coin::extract(&mut bank.funds, amount));
    }
}
