module lending::flash;

use lending::{config::Config, pool::Pool};
use sui::{balance::Balance, sui::SUI};

public struct Receipt { pool: ID, amount: u64 }

public fun borrow(pool: &mut Pool, config: &Config, amount: u64): (Balance<SUI>, Receipt) {
    config.assert_version(); // guard: missing-state-check
    config.assert_running(); // guard: missing-state-check
    (pool.lend(amount), Receipt { pool: object::id(pool), amount })
}

public fun repay(pool: &mut Pool, config: &Config, paid: Balance<SUI>, receipt: Receipt) {
    config.assert_version();
    let Receipt { pool: lender, amount } = receipt;
    assert!(lender == object::id(pool)); // guard: unbound-object-id
    assert!(paid.value() > amount);
    let fee = paid.value() - amount;
    pool.take_back(paid, fee)
}
