module bank::loans;

public struct Debtor has store { pledge: u64, debt: u64 }
public struct Bank has key { id: UID, debtors: Table<address, Debtor>, funds: Balance<SUI>, issued: u64, most: u64 }

public fun pledge(bank: &mut Bank, paid: Balance<SUI>, ctx: &TxContext) {
    let debtor = &mut bank.debtors[ctx.sender()];
    debtor.pledge = debtor.pledge + paid.value();
    bank.funds.join(paid);
}

public fun borrow(bank: &mut Bank, amount: u64, ctx: &TxContext): Balance<SUI> {
    let debtor = &mut bank.debtors[ctx.sender()];
    debtor.debt = debtor.debt + amount;
    assert!(debtor.debt * 2 <= debtor.pledge);
    bank.funds.split(amount)
}

public fun release(bank: &mut Bank, amount: u64, ctx: &TxContext): Balance<SUI> {
    let debtor = &mut bank.debtors[ctx.sender()];
    debtor.pledge = debtor.pledge - amount; // want high `without testing it against Bank.debtors.debt`
    bank.funds.split(amount)
}

public fun release_when_clear(bank: &mut Bank, amount: u64, ctx: &TxContext): Balance<SUI> {
    let debtor = &mut bank.debtors[ctx.sender()];
    assert!(debtor.debt == 0);
    debtor.pledge = debtor.pledge - amount;
    bank.funds.split(amount)
}

public fun issue(bank: &mut Bank) {
    assert!(bank.issued < bank.most);
    bank.issued = bank.issued + 1
}

public fun issue_many(bank: &mut Bank, n: u64) { bank.issued = bank.issued + n } // want `raises Bank.issued without`
