module ferry::crossings;

const SAILED: u8 = 2;

public struct Purser has key { id: UID }
public struct Ferry has key { id: UID, hold: Balance<SUI>, out_shut: bool, back_shut: bool, key: vector<u8> }

fun init(ferry: Ferry, ctx: &mut TxContext) {
    transfer::share_object(ferry);
    transfer::transfer(Purser { id: object::new(ctx) }, ctx.sender())
}

// Each direction has a flag of its own.
public fun shut(_: &Purser, ferry: &mut Ferry, out: bool, back: bool) {
    ferry.out_shut = out;
    ferry.back_shut = back
}

public fun board(ferry: &mut Ferry, cargo: Balance<SUI>) {
    assert!(!ferry.out_shut);
    event::emit(Boarded { weight: cargo.value() });
    ferry.hold.join(cargo);
}

public fun land(ferry: &mut Ferry, weight: u64, signature: vector<u8>): Balance<SUI> {
    assert!(!ferry.back_shut);
    assert!(ed25519::ed25519_verify(&signature, &ferry.key, &bcs::to_bytes(&weight)));
    ferry.hold.split(weight)
}

public struct Boarded has copy, drop { weight: u64 }
public struct Trip has key { id: UID, stage: u8, fares: Balance<SUI>, seats: Table<address, u64> }

// A number that starts elsewhere and ends at one constant is a stage, not a version.
public fun plan(_: &Purser, ctx: &mut TxContext) {
    transfer::share_object(Trip { id: object::new(ctx), stage: 0, fares: balance::zero(), seats: table::new(ctx) })
}

public fun sail(_: &Purser, trip: &mut Trip) { trip.stage = SAILED }

public fun tip(trip: &mut Trip, paid: Balance<SUI>) { trip.fares.join(paid); }

public fun refund(trip: &mut Trip, ctx: &TxContext): Balance<SUI> {
    assert!(trip.stage == SAILED);
    let fare = trip.seats.remove(ctx.sender());
    trip.fares.split(fare)
}
