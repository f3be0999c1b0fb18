module purse::loans;

public struct Purse has key { id: UID, cash: Balance<SUI>, lent: u64, owed: u64, rate: u64 }

fun init(ctx: &mut TxContext) {
    transfer::share_object(Purse { id: object::new(ctx), cash: balance::zero(), lent: 0, owed: 0, rate: 3 })
}

public fun accrue(purse: &mut Purse) {
    purse.lent = purse.lent + purse.lent * purse.rate / 100;
    purse.owed = purse.owed + purse.owed * purse.rate / 100;
}

public fun borrow(purse: &mut Purse, n: u64): Balance<SUI> {
    purse.owed = purse.owed + n;
    purse.cash.split(n)
}

public fun repay(purse: &mut Purse, paid: Balance<SUI>) {
    purse.owed = purse.owed - paid.value();
    purse.lent = purse.lent - paid.value(); // want medium `takes from Purse.lent, which starts out as 0`
    purse.cash.join(paid);
}
