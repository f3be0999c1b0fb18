module book::keys;

public struct Book has key { id: UID, offers: Table<u64, address>, count: u32 }

public fun offer(book: &mut Book, price: u64, ctx: &TxContext) {
    book.offers.add(price << 32 | (book.count as u64), ctx.sender()); // want medium `packs an argument`
}

public fun offer_within(book: &mut Book, price: u64, ctx: &TxContext) {
    assert!(price <= 0xffffffff);
    book.offers.add(price << 32 | (book.count as u64), ctx.sender());
}
