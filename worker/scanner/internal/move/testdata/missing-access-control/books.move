module lend::books;

public struct Clerk has key { id: UID }
public struct Bank has key { id: UID, cash: Balance<SUI>, debts: Table<u64, u64>, index: u64, units: u64, tills: Table<u64, ID> }
public struct Note has key, store { id: UID, units: u64 }
public struct Till has key { id: UID }

fun init(ctx: &mut TxContext) {
    transfer::transfer(Clerk { id: object::new(ctx) }, ctx.sender());
    transfer::share_object(Bank {
        id: object::new(ctx), cash: balance::zero(), debts: table::new(ctx), index: 1, units: 0, tills: table::new(ctx),
    });
}

public fun repay(bank: &mut Bank, loan: u64, paid: Balance<SUI>) {
    let debt = &mut bank.debts[loan];
    *debt = *debt - paid.value();
    bank.cash.join(paid);
}

public fun write_off(bank: &mut Bank, loan: u64, most: u64) {
    assert!(bank.cash.value() < bank.units);
    let debt = &mut bank.debts[loan];
    *debt = *debt - most.min(*debt); // want high `reduce Bank.debts for nothing`
}

public fun write_off_by_clerk(_: &Clerk, bank: &mut Bank, loan: u64, most: u64) {
    let debt = &mut bank.debts[loan];
    *debt = *debt - most.min(*debt);
}

public fun quote(bank: &mut Bank, seen: u64): u64 {
    bank.index = bank.index.max(seen); // want medium `set Bank.index`
    bank.index
}

public fun note(ctx: &mut TxContext): Note { Note { id: object::new(ctx), units: 0 } }

public fun credit(bank: &mut Bank, note: &mut Note, units: u64) { // want high `book any amount`
    note.units = note.units + units;
    bank.units = bank.units + units;
}

public fun deposit(bank: &mut Bank, note: &mut Note, paid: Balance<SUI>) {
    credit(bank, note, paid.value());
    bank.cash.join(paid);
}

public fun relist(_: &Clerk, bank: &mut Bank, number: u64, till: ID) { bank.tills.add(number, till) }

// It lists only what it has just made.
public fun open_till(bank: &mut Bank, number: u64, ctx: &mut TxContext) {
    let till = Till { id: object::new(ctx) };
    bank.tills.add(number, object::id(&till));
    transfer::share_object(till);
}
