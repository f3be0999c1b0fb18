module dairy::churn;

public struct Dairy has key { id: UID, till: Balance<SUI>, milk: Balance<MILK>, price: u64, ration: u64 }

fun init(dairy: Dairy) { transfer::share_object(dairy) }

public fun buy(dairy: &mut Dairy, paid: Balance<SUI>, pints: u64): Balance<MILK> { // want `whatever .pints.`
    assert!(paid.value() == dairy.price);
    dairy.till.join(paid);
    dairy.milk.split(pints)
}

public fun buy_by_pint(dairy: &mut Dairy, paid: Balance<SUI>, pints: u64): Balance<MILK> {
    assert!(paid.value() == dairy.price * pints);
    dairy.till.join(paid);
    dairy.milk.split(pints)
}

public fun buy_ration(dairy: &mut Dairy, paid: Balance<SUI>, pints: u64): Balance<MILK> {
    assert!(paid.value() == dairy.price && pints <= dairy.ration);
    dairy.till.join(paid);
    dairy.milk.split(pints)
}
