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
