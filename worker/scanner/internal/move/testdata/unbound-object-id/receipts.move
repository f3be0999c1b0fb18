module lend::desk;

public struct Desk has key { id: UID, funds: Balance<SUI>, holder: address }
public struct Bank has key { id: UID, funds: Balance<SUI> }
public struct Slip { owed: u64 }
public struct Note { owed: u64 }
public struct Handover has drop { holder: address }

fun init(ctx: &mut TxContext) { transfer::share_object(Bank { id: object::new(ctx), funds: balance::zero() }) }

public fun open(ctx: &mut TxContext) {
    transfer::share_object(Desk { id: object::new(ctx), funds: balance::zero(), holder: ctx.sender() })
}

public fun lend(desk: &mut Desk, owed: u64): (Balance<SUI>, Slip) { (desk.funds.split(owed), Slip { owed }) }

public fun repay(desk: &mut Desk, paid: Balance<SUI>, slip: Slip) { // want `does not say which Desk issued it`
    let Slip { owed } = slip;
    assert!(paid.value() == owed);
    desk.funds.join(paid);
}

public fun draw(bank: &mut Bank, owed: u64): (Balance<SUI>, Note) { (bank.funds.split(owed), Note { owed }) }

public fun settle(bank: &mut Bank, paid: Balance<SUI>, note: Note) {
    let Note { owed } = note;
    assert!(paid.value() == owed);
    bank.funds.join(paid);
}

public(package) fun offer(desk: &Desk): Handover { Handover { holder: desk.holder } }

public fun hand_over(desk: &mut Desk, _right: Handover, to: address) {
    desk.holder = to // want `without comparing it with Handover.holder`
}
