module desk::swap;

public struct Gauge has key { id: UID, rate: u64 }
public struct Desk has key { id: UID, gauge: ID, cash: Balance<SUI>, stock: Balance<ORE> }
public struct Kiosk has key { id: UID, gauge: ID, cash: Balance<SUI>, stock: Balance<ORE> }
public struct Stake has key, store { id: UID, desk: ID, units: u64 }
public struct SeatCap has key, store { id: UID }
public struct Parcel { to: ID, goods: Balance<ORE> }
public struct Letter { to: ID, goods: Balance<ORE> }

public fun gauge(rate: u64, ctx: &mut TxContext) { transfer::share_object(Gauge { id: object::new(ctx), rate }) }

public fun open(gauge: &Gauge, ctx: &mut TxContext) {
    let gauge = object::id(gauge);
    transfer::share_object(Desk { id: object::new(ctx), gauge, cash: balance::zero(), stock: balance::zero() });
    transfer::share_object(Kiosk { id: object::new(ctx), gauge, cash: balance::zero(), stock: balance::zero() });
}

public fun buy(desk: &mut Desk, gauge: &Gauge, paid: Balance<SUI>): Balance<ORE> { // want high `Nothing compares Desk.gauge`
    let n = paid.value() * gauge.rate;
    desk.cash.join(paid);
    desk.stock.split(n)
}

public fun buy_small(kiosk: &mut Kiosk, gauge: &Gauge, paid: Balance<SUI>): Balance<ORE> {
    assert!(kiosk.gauge == object::id(gauge));
    let n = paid.value() * gauge.rate;
    kiosk.cash.join(paid);
    kiosk.stock.split(n)
}

public fun stake(desk: &mut Desk, paid: Balance<SUI>, ctx: &mut TxContext): Stake {
    let units = paid.value();
    desk.cash.join(paid);
    Stake { id: object::new(ctx), desk: object::id(desk), units }
}

public fun combine(into: &mut Stake, from: Stake) {
    let Stake { id, units, .. } = from;
    id.delete();
    into.units = into.units + units; // want high `without comparing their desk`
}

public fun combine_alike(into: &mut Stake, from: Stake) {
    let Stake { id, desk, units } = from;
    assert!(desk == into.desk);
    id.delete();
    into.units = into.units + units;
}

public fun seat(ctx: &mut TxContext): SeatCap { SeatCap { id: object::new(ctx) } }

public fun collect(seat: &SeatCap, parcel: Parcel): Balance<ORE> { // want high `never looks at .seat.`
    let Parcel { goods, .. } = parcel;
    goods
}

public fun collect_own(seat: &SeatCap, letter: Letter): Balance<ORE> {
    let Letter { to, goods } = letter;
    assert!(to == object::id(seat));
    goods
}
