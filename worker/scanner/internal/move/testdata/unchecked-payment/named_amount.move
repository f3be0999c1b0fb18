module bank::slips;

public struct Bank has key { id: UID, funds: Balance<SUI>, slips: Table<address, u64> }

public fun pay_in(bank: &mut Bank, paid: Balance<SUI>, n: u64, ctx: &TxContext) { // want high `as its caller says`
    let slip = &mut bank.slips[ctx.sender()];
    *slip = *slip + n;
    bank.funds.join(paid);
}

public fun pay_in_exactly(bank: &mut Bank, paid: Balance<SUI>, n: u64, ctx: &TxContext) {
    assert!(paid.value() == n);
    let slip = &mut bank.slips[ctx.sender()];
    *slip = *slip + n;
    bank.funds.join(paid);
}
