module vault::shares;

public struct Vault has key { id: UID, funds: Balance<SUI>, other: Balance<GEM>, supply: Supply<Share>, units: u64 }

public fun redeem(vault: &mut Vault, count: u64): Balance<SUI> {
    vault.units = vault.units - count;
    let due = count * vault.funds.value() / vault.units; // want `a share of Vault.units after`
    vault.funds.split(due)
}

public fun redeem_in_order(vault: &mut Vault, count: u64): Balance<SUI> {
    let units = vault.units;
    vault.units = units - count;
    let due = count * vault.funds.value() / units;
    vault.funds.split(due)
}

public fun deposit(vault: &mut Vault, paid: Balance<SUI>): Balance<Share> {
    let amount = paid.value();
    vault.funds.join(paid);
    let count = amount * vault.supply.supply_value() / vault.funds.value(); // want `a share of Vault.funds after`
    vault.supply.increase_supply(count)
}

public fun swap(vault: &mut Vault, paid: Balance<SUI>): Balance<GEM> {
    let amount = paid.value();
    vault.funds.join(paid);
    let out = amount * vault.other.value() / vault.funds.value();
    vault.other.split(out)
}
