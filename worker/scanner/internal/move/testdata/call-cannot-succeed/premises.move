module registry::names {
    use std::option::{Self, Option};
    use std::signer;
    use std::vector;
    use aptos_std::table::{Self, Table};

    struct Book has key { names: Table<u64, u64>, list: vector<u64>, next: Option<u64>, total: u64 }

    public fun read(book: &Book, key: u64): u64 {
        assert!(!table::contains(&book.names, key), 1);
        *table::borrow(&book.names, key) // want `what it looks for is not there`
    }

    public fun enter(book: &mut Book, key: u64) {
        if (table::contains(&book.names, key)) table::add(&mut book.names, key, 0); // want `is there already`
    }

    public fun take_twice(book: &mut Book): u64 {
        let first = option::extract(&mut book.next);
        first + *option::borrow(&book.next) // want `is not there`
    }

    public fun open(user: &signer, book: Book) {
        assert!(exists<Book>(signer::address_of(user)), 1);
        move_to(user, book); // want `is there already`
    }

    public fun total(at: address): u64 acquires Book {
        if (exists<Book>(at)) return 0;
        borrow_global<Book>(at).total // want `is not there`
    }

    public fun gap(a: u64, b: u64): u64 {
        if (a > b) b - a else 0 // want `greater number from the smaller`
    }

    public fun wrap(a: u64, b: u64): u64 {
        let rest = a - b; // want `in the very case`
        if (a < b) 1 else rest
    }

    public fun fill_first(book: &mut Book, key: u64): u64 {
        if (!table::contains(&book.names, key)) {
            table::add(&mut book.names, key, 0);
            return *table::borrow(&book.names, key)
        };
        table::remove(&mut book.names, key)
    }

    public fun by_position(book: &Book, x: u64): u64 {
        assert!(!vector::contains(&book.list, &x), 1);
        *vector::borrow(&book.list, x)
    }

    public fun distance(a: u64, b: u64): u64 { if (a > b) a - b else b - a }

    public fun late_message(a: u64, b: u64): u64 {
        let rest = a - b;
        if (a < b) abort 1;
        rest
    }

    fun size(book: &Book): u64 { book.total }

    public fun growth(book: &mut Book): u64 {
        let before = size(book);
        book.total = book.total + 1;
        let after = size(book);
        if (after > before) after - before else 0
    }
}
