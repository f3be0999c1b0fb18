module park::gate;

public struct Warden has key { id: UID }
public struct Gate has key { id: UID, takings: Balance<SUI>, most: u64, hours: u64, slots: vector<u64> }
public struct Locker has key { id: UID, owner: address, funds: Balance<SUI>, no_fill: bool, no_draw: bool }

fun slots_for(hours: u64): vector<u64> { vector::tabulate!(hours, |_| 0) }

public fun build(_: &Warden, most: u64, hours: u64, ctx: &mut TxContext) {
    transfer::share_object(Gate {
        id: object::new(ctx), takings: balance::zero(), hours, slots: slots_for(hours),
        most, // want medium `Gate.most`
    })
}

public fun reschedule(_: &Warden, gate: &mut Gate, hours: u64) {
    gate.hours = hours;
    gate.slots = slots_for(hours);
}

public fun enter(gate: &mut Gate, fare: Balance<SUI>) { gate.takings.join(fare); }

public fun rent(ctx: &mut TxContext) {
    let owner = ctx.sender();
    transfer::share_object(Locker { id: object::new(ctx), owner, funds: balance::zero(), no_fill: false, no_draw: false })
}

public fun seal(locker: &mut Locker, no_fill: bool, no_draw: bool, ctx: &TxContext) {
    assert!(locker.owner == ctx.sender());
    locker.no_fill = no_fill; // want medium `Locker.no_fill`
    locker.no_draw = no_draw;
}

public fun fill(locker: &mut Locker, funds: Balance<SUI>) { locker.funds.join(funds); }

public fun draw(locker: &mut Locker, ctx: &TxContext): Balance<SUI> {
    assert!(locker.owner == ctx.sender() && !locker.no_draw);
    locker.funds.withdraw_all()
}
