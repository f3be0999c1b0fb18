module keep::books;

const CURRENT: u64 = 3;

public struct Boss has key { id: UID }
public struct Books has key { id: UID, version: u64, rate: u64, cards: Table<u64, Card> }
public struct Card has store { looks: u64 }

fun init(ctx: &mut TxContext) {
    transfer::transfer(Boss { id: object::new(ctx) }, ctx.sender());
    transfer::share_object(Books { id: object::new(ctx), version: CURRENT, rate: 0, cards: table::new(ctx) });
}

public fun issue(_: &Boss, books: &mut Books, number: u64) {
    books.version = CURRENT;
    books.cards.add(number, Card { looks: 0 });
}

public fun catch_up(books: &mut Books) { if (books.version < CURRENT) books.version = CURRENT }

// The card ends up where it was.
public fun look(books: &mut Books, number: u64): u64 {
    let card = books.cards.remove(number);
    let looks = card.looks;
    books.cards.add(number, card);
    looks
}
