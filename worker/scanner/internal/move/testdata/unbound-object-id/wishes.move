module fair::offers;

public struct Offer has store { maker: address, wanted: ID, price: Balance<SUI> }
public struct Order has store { maker: address, wanted: ID, price: Balance<SUI> }
public struct Fair has key { id: UID, offers: Table<u64, Offer>, orders: Table<u64, Order> }

fun init(ctx: &mut TxContext) {
    transfer::share_object(Fair { id: object::new(ctx), offers: table::new(ctx), orders: table::new(ctx) })
}

public fun take_offer<T: key + store>(fair: &mut Fair, number: u64, thing: T): Balance<SUI> {
    let Offer { maker, wanted: _, price } = fair.offers.remove(number);
    transfer::public_transfer(thing, maker); // want high `nothing looks at Offer.wanted`
    price
}

public fun take_order<T: key + store>(fair: &mut Fair, number: u64, thing: T): Balance<SUI> {
    let Order { maker, wanted, price } = fair.orders.remove(number);
    assert!(wanted == object::id(&thing));
    transfer::public_transfer(thing, maker);
    price
}
