module borough::books;

public struct Register has key { id: UID, ward: u64, rates: Table<address, u64> }
public struct Chest has key { id: UID, ward: u64, coins: Balance<SUI> }

public fun share(register: Register, chest: Chest, debtor: Debtor) {
    transfer::share_object(register);
    transfer::share_object(chest);
    transfer::share_object(debtor)
}

public fun pay(register: &mut Register, chest: &mut Chest, paid: Balance<SUI>, ctx: &TxContext) {
    assert!(register.ward == chest.ward);
    *&mut register.rates[ctx.sender()] = register.rates[ctx.sender()] + paid.value();
    chest.coins.join(paid);
}

public fun reclaim(register: &mut Register, chest: &mut Chest, n: u64, ctx: &TxContext): Balance<SUI> { // want `Chest.ward`
    *&mut register.rates[ctx.sender()] = register.rates[ctx.sender()] - n;
    chest.coins.split(n)
}

public struct Debtor has key { id: UID, lender: Option<ID>, owed: u64 }

public fun repay(debtor: &mut Debtor, chest: &mut Chest, paid: Balance<SUI>) {
    assert!(debtor.lender.contains(&object::id(chest)));
    debtor.owed = debtor.owed - paid.value();
    chest.coins.join(paid);
}

// Clearing the link is not making it.
public fun repay_all(debtor: &mut Debtor, chest: &mut Chest, paid: Balance<SUI>) { // want `Debtor.lender`
    assert!(paid.value() == debtor.owed);
    debtor.owed = 0;
    debtor.lender = option::none();
    chest.coins.join(paid);
}
