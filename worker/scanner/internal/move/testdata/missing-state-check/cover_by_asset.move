module lend::desk;

struct Books has key { pledged: Table<u8, u64>, owed: Table<u8, u64> }
struct Till has key { cash: Coin<Gold> }

fun shift(amounts: &mut Table<u8, u64>, asset: u8, up: u64, down: u64) {
    let amount = table::borrow_mut(amounts, asset);
    *amount = *amount + up - down;
}

public fun borrow(user: &signer, against: u8, asset: u8, n: u64): Coin<Gold> {
    let books = borrow_global_mut<Books>(signer::address_of(user));
    shift(&mut books.owed, asset, n, 0);
    assert!(*table::borrow(&books.owed, asset) <= *table::borrow(&books.pledged, against) / 2);
    coin::extract(&mut borrow_global_mut<Till>(@lend).cash, n)
}

public fun take_back(user: &signer, asset: u8, n: u64): Coin<Gold> {
    let books = borrow_global_mut<Books>(signer::address_of(user));
    shift(&mut books.pledged, asset, 0, n); // want high `without testing it against Books.owed`
    coin::extract(&mut borrow_global_mut<Till>(@lend).cash, n)
}
