module bank::shelves;

public struct Bank has key { id: UID, shelves: vector<Shelf>, racks: Table<TypeName, Rack>, funds: Bag }
public struct Shelf has store { coin: TypeName, total: u64 }
public struct Rack has store { coin: TypeName, sum: u64 }

public fun shelve<T>(bank: &mut Bank, shelf: u64, paid: Balance<T>) {
    let shelf = &mut bank.shelves[shelf];
    shelf.total = shelf.total + paid.value(); // want high `nothing looks at Shelf.coin`
    let funds: &mut Balance<T> = bank.funds.borrow_mut(type_name::get<T>());
    funds.join(paid);
}

// The type picks the record, whose copy of it is only a note.
public fun rack<T>(bank: &mut Bank, paid: Balance<T>) {
    let rack = &mut bank.racks[type_name::get<T>()];
    rack.sum = rack.sum + paid.value();
    let funds: &mut Balance<T> = bank.funds.borrow_mut(type_name::get<T>());
    funds.join(paid);
}
