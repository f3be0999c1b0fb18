module fair::stall;

public struct Stall has key { id: UID, price: u64, takings: Balance<SUI>, stock: Balance<GEM> }
public struct Toy has key, store { id: UID }
public struct Loan { owed: u64 }

fun init(ctx: &mut TxContext) {
    transfer::share_object(Stall { id: object::new(ctx), price: 5, takings: balance::zero(), stock: balance::zero() })
}

public entry fun buy(stall: &mut Stall, paid: Coin<SUI>, ctx: &mut TxContext) {
    assert!(paid.value() >= stall.price); // want medium `keeps all of it`
    stall.takings.join(paid.into_balance());
    transfer::transfer(Toy { id: object::new(ctx) }, ctx.sender())
}

public fun buy_in_code(stall: &mut Stall, paid: Balance<SUI>, ctx: &mut TxContext): Toy {
    assert!(paid.value() >= stall.price); // want low `keeps all of it`
    stall.takings.join(paid);
    Toy { id: object::new(ctx) }
}

public entry fun buy_with_change(stall: &mut Stall, mut paid: Coin<SUI>, ctx: &mut TxContext) {
    assert!(paid.value() >= stall.price);
    stall.takings.join(paid.balance_mut().split(stall.price));
    transfer::public_transfer(paid, ctx.sender());
    transfer::transfer(Toy { id: object::new(ctx) }, ctx.sender())
}

public entry fun donate(stall: &mut Stall, paid: Coin<SUI>) {
    assert!(paid.value() >= stall.price);
    stall.takings.join(paid.into_balance());
}
