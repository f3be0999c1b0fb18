module tab::debts;

public struct Bank has key { id: UID, cash: Balance<SUI>, lent: u64, shares: u64, cut: u64 }
public struct Tab has key { id: UID, shares: u64 }

public fun repay_shares(bank: &mut Bank, tab: &mut Tab, n: u64, paid: Balance<SUI>) {
    assert!(paid.value() >= math::mul_div(n, bank.lent, bank.shares)); // want `rounds down what it charges`
    bank.shares = bank.shares - n;
    tab.shares = tab.shares - n;
    bank.cash.join(paid);
}

public fun repay_shares_well(bank: &mut Bank, tab: &mut Tab, n: u64, paid: Balance<SUI>) {
    assert!(paid.value() >= math::mul_div_up(n, bank.lent, bank.shares));
    bank.shares = bank.shares - n;
    tab.shares = tab.shares - n;
    bank.cash.join(paid);
}

public fun repay(bank: &mut Bank, tab: &mut Tab, paid: Balance<SUI>) {
    let n = math::mul_div_up(paid.value(), bank.shares, bank.lent);
    bank.shares = bank.shares - n; // want `rounds up what its caller gets`
    tab.shares = tab.shares - n;
    bank.cash.join(paid);
}

public fun borrow_less_cut(bank: &mut Bank, tab: &mut Tab, amount: u64): Balance<SUI> {
    let n = math::mul_div(amount, bank.shares, bank.lent);
    bank.shares = bank.shares + n; // want `adds to the debt`
    tab.shares = tab.shares + n;
    bank.cash.split(amount - amount * bank.cut / 100)
}
