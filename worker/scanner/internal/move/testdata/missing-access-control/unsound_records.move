module lever::desk;

public struct Quote has key { id: UID, price: u64 }
public struct Loan has store, drop { pledged: u64, owed: u64 }
public struct Desk has key { id: UID, cash: Balance<SUI>, loans: Table<u64, Loan> }

fun init(ctx: &mut TxContext) {
    transfer::share_object(Quote { id: object::new(ctx), price: 1 });
    transfer::share_object(Desk { id: object::new(ctx), cash: balance::zero(), loans: table::new(ctx) });
}

// Anybody may close a loan that is under water, for a reward that the loan decides.
public fun foreclose(desk: &mut Desk, quote: &Quote, number: u64): Balance<SUI> {
    let loan = desk.loans.remove(number);
    assert!(loan.pledged * quote.price < loan.owed);
    desk.cash.split(loan.pledged / 20)
}

public fun foreclose_for(desk: &mut Desk, quote: &Quote, number: u64, reward: u64): Balance<SUI> {
    let loan = desk.loans.remove(number);
    assert!(loan.pledged * quote.price < loan.owed);
    desk.cash.split(reward) // want critical `take from Desk.cash`
}

public fun close(desk: &mut Desk, number: u64): Balance<SUI> {
    let loan = desk.loans.remove(number);
    assert!(loan.owed < loan.pledged);
    desk.cash.split(loan.pledged) // want critical `take from Desk.cash`
}

public fun cash_in(desk: &mut Desk, quote: &Quote, number: u64, least: u64): Balance<SUI> {
    let loan = desk.loans.remove(number);
    assert!(least <= loan.pledged * quote.price);
    desk.cash.split(loan.pledged * quote.price) // want critical `take from Desk.cash`
}
