module track::bets;

public struct Clerk has key { id: UID }
public struct Race has key { id: UID, stopped: bool, decided: bool, starts: u64, pot: Balance<SUI> }
public struct Book has key { id: UID, owner: address, backed: Table<u8, u64> }

fun init(race: Race) { transfer::share_object(race) }

public fun enrol(ctx: &mut TxContext) {
    transfer::share_object(Book { id: object::new(ctx), owner: ctx.sender(), backed: table::new(ctx) })
}

public fun rule(_: &Clerk, race: &mut Race, stopped: bool) { race.stopped = stopped }

public fun decide(_: &Clerk, race: &mut Race) { race.decided = true }

public fun back(race: &mut Race, book: &mut Book, horse: u8, stake: Balance<SUI>, clock: &Clock, ctx: &TxContext) {
    assert!(book.owner == ctx.sender());
    assert!(!race.stopped && !race.decided && clock.timestamp_ms() < race.starts);
    *&mut book.backed[horse] = book.backed[horse] + stake.value();
    race.pot.join(stake);
}

public fun switch(race: &Race, book: &mut Book, horse: u8, n: u64, clock: &Clock, ctx: &TxContext) { // want `decided`
    assert!(book.owner == ctx.sender());
    assert!(!race.stopped && clock.timestamp_ms() < race.starts);
    *&mut book.backed[0] = book.backed[0] - n;
    *&mut book.backed[horse] = book.backed[horse] + n;
}
