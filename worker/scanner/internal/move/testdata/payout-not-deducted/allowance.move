module tab::credit {
    use aptos_std::table::{Self, Table};
    use std::signer;

    struct Books has key { credit: Table<address, u64>, leave: Table<Pair, u64> }
    struct Pair has copy, drop, store { owner: address, spender: address }

    public entry fun allow(owner: &signer, spender: address, most: u64) acquires Books {
        let pair = Pair { owner: signer::address_of(owner), spender };
        table::upsert(&mut borrow_global_mut<Books>(@tab).leave, pair, most)
    }

    public entry fun spend(spender: &signer, owner: address, amount: u64) acquires Books {
        let books = borrow_global_mut<Books>(@tab);
        assert!(*table::borrow(&books.leave, Pair { owner, spender: signer::address_of(spender) }) >= amount, 1);
        let credit = table::borrow_mut(&mut books.credit, owner);
        *credit = *credit - amount // want `never lowers it`
    }

    public entry fun spend_down(spender: &signer, owner: address, amount: u64) acquires Books {
        let books = borrow_global_mut<Books>(@tab);
        let left = table::borrow_mut(&mut books.leave, Pair { owner, spender: signer::address_of(spender) });
        assert!(*left >= amount, 1);
        *left = *left - amount;
        let credit = table::borrow_mut(&mut books.credit, owner);
        *credit = *credit - amount
    }
}
