module lend::pool;

public struct Pool has key { id: UID, funds: Balance<SUI>, index: u64, shares: Table<address, u64> }

public fun accrue(pool: &mut Pool) { pool.index = pool.index * 101 / 100 }

public fun withdraw(pool: &mut Pool, amount: u64, ctx: &TxContext): Balance<SUI> {
    let shares = &mut pool.shares[ctx.sender()];
    *shares = *shares - amount / pool.index; // want `rounds down the shares`
    pool.funds.split(amount)
}

public fun withdraw_fairly(pool: &mut Pool, amount: u64, ctx: &TxContext): Balance<SUI> {
    let shares = &mut pool.shares[ctx.sender()];
    *shares = *shares - (amount + pool.index - 1) / pool.index;
    pool.funds.split(amount)
}

public struct Vault has key { id: UID, funds: Balance<SUI>, supply: Supply<Share> }

public fun mint(vault: &mut Vault, purse: &mut Balance<SUI>, count: u64): Balance<Share> {
    let price = count * vault.funds.value() / vault.supply.supply_value();
    vault.funds.join(purse.split(price)); // want `rounds down what it charges`
    vault.supply.increase_supply(count)
}

public fun mint_fairly(vault: &mut Vault, purse: &mut Balance<SUI>, count: u64): Balance<Share> {
    let price = (count * vault.funds.value()).divide_and_round_up(vault.supply.supply_value());
    vault.funds.join(purse.split(price));
    vault.supply.increase_supply(count)
}
