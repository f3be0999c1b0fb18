module depot::parcels;

public struct Depot has key { id: UID, parcels: Table<u64, Parcel>, bids: Table<ID, Bid>, escrow: Balance<SUI> }
public struct Parcel has store, drop { sender: address, kind: TypeName }
public struct Bid has store, drop { bidder: address, kind: TypeName, price: u64 }

// A dynamic field of another type cannot be removed.
public fun recall<T>(depot: &mut Depot, n: u64, ctx: &TxContext): Balance<T> {
    let parcel = depot.parcels.remove(n);
    assert!(parcel.sender == ctx.sender());
    let mut goods: Balance<T> = dynamic_field::remove(&mut depot.id, n);
    let all = goods.withdraw_all();
    goods.destroy_zero();
    all
}

// The bid is for one object.
public fun accept<T: key + store>(depot: &mut Depot, thing: T): Balance<SUI> {
    let bid = depot.bids.remove(object::id(&thing));
    transfer::public_transfer(thing, bid.bidder);
    depot.escrow.split(bid.price)
}

public struct Shelf<phantom T> has key { id: UID, stock: Balance<T> }
public struct Slip { shelf: ID, count: u64, kind: TypeName }

public fun lend<T>(shelf: &mut Shelf<T>, count: u64): (Balance<T>, Slip) {
    (shelf.stock.split(count), Slip { shelf: object::id(shelf), count, kind: type_name::get<T>() })
}

// The shelf has one type.
public fun restock<T>(onto: &mut Shelf<T>, goods: Balance<T>, slip: Slip) {
    let Slip { shelf, count, kind: _ } = slip;
    assert!(shelf == object::id(onto) && goods.value() == count);
    onto.stock.join(goods);
}
