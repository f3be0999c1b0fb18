module lake::reserve;

public struct Key has key { id: UID }
public struct Reserve has key { id: UID, funds: Balance<SUI>, cash: u64, fees: u64, shares: Supply<Share> }
public struct Loan { owed: u64 }

public fun supply(reserve: &mut Reserve, paid: Balance<SUI>): Balance<Share> {
    let count = paid.value() * reserve.shares.supply_value() / reserve.cash;
    reserve.cash = reserve.cash + paid.value();
    reserve.funds.join(paid);
    reserve.shares.increase_supply(count)
}

public fun borrow(reserve: &mut Reserve, amount: u64): Balance<SUI> {
    reserve.cash = reserve.cash - amount;
    reserve.funds.split(amount)
}

public fun redeem(reserve: &mut Reserve, amount: u64): Balance<SUI> {
    reserve.funds.split(amount) // want `leaves Reserve.cash as it is`
}

public fun collect(reserve: &mut Reserve, amount: u64): Balance<SUI> {
    reserve.fees = reserve.fees - amount;
    reserve.funds.split(amount)
}

public fun lend(reserve: &mut Reserve, owed: u64): (Balance<SUI>, Loan) { (reserve.funds.split(owed), Loan { owed }) }
