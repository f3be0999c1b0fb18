module post::rates;

public struct Poster has key { id: UID }
public struct Board has key { id: UID, rate: u64, posted: u64 }
public struct Ticker has key { id: UID, rate: u64, posted: u64 }
public struct Till has key { id: UID, cash: Balance<SUI>, stock: Balance<ORE> }

fun init(ctx: &mut TxContext) {
    transfer::transfer(Poster { id: object::new(ctx) }, ctx.sender());
    transfer::share_object(Board { id: object::new(ctx), rate: 1, posted: 0 });
    transfer::share_object(Ticker { id: object::new(ctx), rate: 1, posted: 0 });
    transfer::share_object(Till { id: object::new(ctx), cash: balance::zero(), stock: balance::zero() });
}

public fun post(_: &Poster, board: &mut Board, ticker: &mut Ticker, rate: u64, clock: &Clock) {
    board.rate = rate;
    board.posted = clock.timestamp_ms();
    ticker.rate = rate;
    ticker.posted = clock.timestamp_ms();
}

public fun buy(till: &mut Till, board: &Board, paid: Balance<SUI>): Balance<ORE> {
    let n = paid.value() * board.rate;
    till.cash.join(paid);
    till.stock.split(n) // want medium `nothing ever looks at Board.posted`
}

public fun buy_fresh(till: &mut Till, ticker: &Ticker, paid: Balance<SUI>, clock: &Clock): Balance<ORE> {
    assert!(clock.timestamp_ms() - ticker.posted < 5000);
    let n = paid.value() * ticker.rate;
    till.cash.join(paid);
    till.stock.split(n)
}
