module mall::shelf;

public struct Tag has store, drop { price: u64, currency: TypeName }
public struct Shelf has key { id: UID, tags: Table<u64, Tag>, sales: Table<TypeName, bool> }

public fun buy<C>(shelf: &mut Shelf, item: u64, paid: Coin<C>) { // want `never compares that type with Tag.currency`
    let tag = shelf.tags.remove(item);
    assert!(paid.value() == tag.price);
    shelf.sales.add(type_name::get<C>(), true);
    transfer::public_transfer(paid, @mall)
}
