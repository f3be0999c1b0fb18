module depot::shelves;

public struct Depot has key { id: UID, shelves: Table<u8, Shelf>, bonuses: VecSet<String> }
public struct Shelf has store { coin: String, held: Table<address, u64> }
public struct Crate<phantom T> has key { id: UID, coins: Balance<T> }

fun name<T>(): String { type_name::into_string(type_name::get<T>()) }

public fun take<T>(depot: &mut Depot, crate: &mut Crate<T>, number: u8, n: u64, ctx: &TxContext): Balance<T> {
    let shelf = &mut depot.shelves[number];
    assert!(shelf.coin == name<T>());
    *&mut shelf.held[ctx.sender()] = shelf.held[ctx.sender()] - n;
    crate.coins.split(n)
}

// That the type is on some list does not make it this shelf's.
public fun put<T>(depot: &mut Depot, crate: &mut Crate<T>, number: u8, paid: Balance<T>, ctx: &TxContext) {
    assert!(depot.bonuses.contains(&name<T>()));
    let shelf = &mut depot.shelves[number];
    *&mut shelf.held[ctx.sender()] = shelf.held[ctx.sender()] + paid.value(); // want high `with Depot.shelves.coin`
    crate.coins.join(paid);
}
