module fair::stall;

public struct Stall has key { id: UID, price: u64, takings: Balance<SUI>, stock: Balance<GEM> }
public struct Toy has key, store { id: UID }
public struct Loan { owed: u64 }

fun init(ctx: &mut TxContext) {
    transfer::share_object(Stall { id: object::new(ctx), price: 5, takings: balance::zero(), stock: balance::zero() })
}

public fun repay(stall: &mut Stall, paid: Balance<SUI>, loan: Loan) { // want `takes back the Loan`
    let Loan { owed: _ } = loan;
    assert!(paid.value() > 0);
    stall.takings.join(paid);
}

public fun repay_then_count(stall: &mut Stall, paid: Balance<SUI>, loan: Loan) {
    let Loan { owed } = loan;
    stall.takings.join(paid);
    assert!(stall.takings.value() >= owed);
}

public fun buy_gems(stall: &mut Stall, paid: Balance<SUI>, count: u64): Balance<GEM> { // want `as much of Stall.stock`
    stall.takings.join(paid);
    stall.stock.split(count)
}

public fun buy_toy(stall: &mut Stall, paid: Balance<SUI>, ctx: &mut TxContext): Toy { // want `hands over an object`
    stall.takings.join(paid);
    Toy { id: object::new(ctx) }
}

public fun buy_toy_at_price(stall: &mut Stall, paid: Balance<SUI>, ctx: &mut TxContext): Toy {
    assert!(paid.value() == stall.price);
    stall.takings.join(paid);
    Toy { id: object::new(ctx) }
}

public fun swap(stall: &mut Stall, paid: Balance<SUI>): Balance<GEM> {
    let count = paid.value() / stall.price;
    stall.takings.join(paid);
    stall.stock.split(count)
}

public fun donate(stall: &mut Stall, paid: Balance<SUI>) { stall.takings.join(paid); }
