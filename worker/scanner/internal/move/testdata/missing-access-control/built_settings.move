module ferry::fares;

public struct Captain has key { id: UID }
public struct Ferry has key { id: UID, tariff: Tariff, pass: Option<Pass> }

public struct Draft { by_day: u64, by_night: u64 }
public struct Tariff has store { by_day: u64, by_night: u64 }
public struct Pass has store { trips: u64 }

fun init(ferry: Ferry, ctx: &mut TxContext) {
    transfer::share_object(ferry);
    transfer::transfer(Captain { id: object::new(ctx) }, ctx.sender())
}

public fun draft(): Draft { Draft { by_day: 0, by_night: 0 } }

public fun by_day(mut draft: Draft, fare: u64): Draft {
    draft.by_day = fare;
    draft
}

public fun finish(draft: Draft): Tariff {
    let Draft { by_day, by_night } = draft;
    Tariff { by_day, by_night }
}

// Anybody can build a tariff, so having one proves nothing.
public fun post(ferry: &mut Ferry, tariff: Tariff) {
    let Tariff { by_day, by_night: _ } = tariff;
    ferry.tariff.by_day = by_day // want `Anybody can call post to set Ferry.tariff.by_day`
}

public fun issue(_: &Captain, trips: u64): Pass { Pass { trips } }

public fun show(ferry: &mut Ferry, pass: Pass) { ferry.pass.fill(pass) }

public fun note<Note: store + drop>(ferry: &mut Ferry, note: Note) {
    dynamic_field::add(&mut ferry.id, b"note", note) // want `Anybody can call note to edit`
}

public fun stow<Cargo: key + store>(ferry: &mut Ferry, cargo: Cargo) {
    dynamic_field::add(&mut ferry.id, b"cargo", cargo)
}
