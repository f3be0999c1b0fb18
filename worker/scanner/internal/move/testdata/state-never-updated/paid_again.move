module town::bills;

public struct Town has key { id: UID, purse: Balance<SUI> }
public struct Bill has key { id: UID, amount: u64, note: u64, paid: bool }

public fun file(_: &AdminCap, amount: u64, ctx: &mut TxContext) {
    transfer::share_object(Bill { id: object::new(ctx), amount, note: 0, paid: false })
}

public fun pay(town: &mut Town, bill: &mut Bill): Balance<SUI> {
    assert!(!bill.paid); // want medium `Bill.paid`
    town.purse.split(bill.amount)
}

public fun amend(_: &AdminCap, bill: &mut Bill, amount: u64) {
    assert!(!bill.paid);
    bill.amount = amount
}

public fun annotate(bill: &mut Bill, note: u64) {
    assert!(!bill.paid);
    bill.note = note
}
