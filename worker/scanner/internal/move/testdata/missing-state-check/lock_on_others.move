module bank::books;

public struct Bank has key { id: UID, safe: Balance<SUI>, books: Table<address, Book> }
public struct Book has store { saved: u64, free_at: u64 }

fun init(bank: Bank) { transfer::share_object(bank) }

public fun give(bank: &mut Bank, to: address, gift: Balance<SUI>, clock: &Clock) {
    let book = &mut bank.books[to];
    book.saved = book.saved + gift.value();
    book.free_at = clock.timestamp_ms() + 86_400_000; // want `whoever its caller names`
    bank.safe.join(gift);
}

public fun save(bank: &mut Bank, cash: Balance<SUI>, clock: &Clock, ctx: &TxContext) {
    let book = &mut bank.books[ctx.sender()];
    book.saved = book.saved + cash.value();
    book.free_at = clock.timestamp_ms() + 86_400_000;
    bank.safe.join(cash);
}

public fun close(bank: &mut Bank, clock: &Clock, ctx: &TxContext): Balance<SUI> {
    let Book { saved, free_at } = bank.books.remove(ctx.sender());
    assert!(clock.timestamp_ms() >= free_at);
    bank.safe.split(saved)
}
