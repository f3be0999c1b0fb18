module lake::reserve;

use numbers::decimal;

public struct Reserve has key { id: UID, funds: Balance<SUI>, shares: Supply<Share> }

fun shares_for(reserve: &Reserve, amount: u64): u64 {
    let price = decimal::div(decimal::from(reserve.funds.value()), decimal::from(reserve.shares.supply_value()));
    decimal::floor(decimal::div(decimal::from(amount), price))
}

public fun supply(reserve: &mut Reserve, paid: Balance<SUI>): Balance<Share> {
    let count = shares_for(reserve, paid.value());
    reserve.funds.join(paid);
    reserve.shares.increase_supply(count) // want `accepts a result of zero`
}

public fun supply_checked(reserve: &mut Reserve, paid: Balance<SUI>): Balance<Share> {
    let count = shares_for(reserve, paid.value());
    assert!(decimal::gt(decimal::from(count), decimal::from(0)));
    reserve.funds.join(paid);
    reserve.shares.increase_supply(count)
}
