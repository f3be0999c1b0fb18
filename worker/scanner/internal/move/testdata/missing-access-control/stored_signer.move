module stake::desk;

use aptos_framework::delegation_pool;

struct Desk has key { account: SignerCapability, pool: address }
struct Pledges has key { amounts: Table<TypeInfo, u64> }

public entry fun unlock(amount: u64) {
    let desk = borrow_global<Desk>(@stake);
    let account = account::create_signer_with_capability(&desk.account);
    delegation_pool::unlock(&account, desk.pool, amount); // want high `have Desk.account used in unlock`
}

public entry fun unlock_by_owner(owner: &signer, amount: u64) {
    assert!(signer::address_of(owner) == @stake);
    let desk = borrow_global<Desk>(@stake);
    delegation_pool::unlock(&account::create_signer_with_capability(&desk.account), desk.pool, amount);
}

// The name of a type is no payment.
public fun pledge(user: address, asset: aptos_std::type_info::TypeInfo, n: u64) {
    let amount = table::borrow_mut(&mut borrow_global_mut<Pledges>(user).amounts, asset);
    *amount = *amount + n; // want high `raise Pledges.amounts for nothing`
}
