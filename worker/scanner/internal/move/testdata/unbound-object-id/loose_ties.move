module club::members;

public struct Secretary has key { id: UID }
public struct Rules has key { id: UID, secretary: ID, fee: u64, seats: u64 }
public struct Year has key { id: UID, open: bool }
public struct Card has key, store { id: UID, year: ID, rank: u64 }

fun init(ctx: &mut TxContext) {
    let cap = Secretary { id: object::new(ctx) };
    transfer::share_object(Rules { id: object::new(ctx), secretary: object::id(&cap), fee: 0, seats: 0 });
    transfer::transfer(cap, ctx.sender())
}

public fun set_fee(cap: &Secretary, rules: &mut Rules, fee: u64) {
    assert!(rules.secretary == object::id(cap));
    rules.fee = fee
}

public fun waive_fee(cap: &Secretary, rules: &mut Rules) {
    assert!(rules.secretary == object::id(cap));
    rules.fee = 0
}

// There is only one Secretary, so the lapse is only untidy.
public fun set_seats(_: &Secretary, rules: &mut Rules, seats: u64) { rules.seats = seats } // want low `never compares`

public fun begin(_: &Secretary, ctx: &mut TxContext) {
    transfer::share_object(Year { id: object::new(ctx), open: true })
}

// The next year is meant to be another one.
public fun renew(card: Card, next: &Year, ctx: &mut TxContext): Card {
    assert!(next.open);
    let Card { id, rank, .. } = card;
    id.delete();
    Card { id: object::new(ctx), year: object::id(next), rank }
}

public struct Purse has key { id: UID, owner: address, cash: Balance<SUI> }
public struct Slate has key { id: UID, owner: address, credit: Balance<SUI> }

public fun join(purse: Purse, slate: Slate) {
    transfer::share_object(purse);
    transfer::share_object(slate)
}

public fun settle(purse: &mut Purse, slate: &mut Slate, ctx: &TxContext) {
    assert!(slate.owner == ctx.sender() && slate.owner == purse.owner);
    purse.cash.join(slate.credit.withdraw_all());
}

// One may pay for a friend.
public fun treat(purse: &mut Purse, slate: &mut Slate, amount: u64, ctx: &TxContext) {
    assert!(purse.owner == ctx.sender());
    slate.credit.join(purse.cash.split(amount));
}
