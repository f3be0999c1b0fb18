module toll::gate;

public struct Boss has key { id: UID }
public struct Gate has key { id: UID, funds: Balance<SUI>, fee: u64 }

public fun set_fee(_: &Boss, gate: &mut Gate, fee: u64) {
    assert!(fee > 0);
    gate.fee = fee; // want medium `stores any rate in Gate.fee`
}

public fun draw(gate: &mut Gate, n: u64): Balance<SUI> { gate.funds.split(n - n * gate.fee / 10000) }

public struct Desk has key { id: UID, funds: Balance<SUI>, takings: Balance<SUI>, cut: u64 }

public fun set_cut(_: &Boss, desk: &mut Desk, cut: u64) { desk.cut = cut } // want medium `stores any rate in Desk.cut`

public fun advance(desk: &mut Desk, n: u64): Balance<SUI> {
    let mut out = desk.funds.split(n);
    desk.takings.join(out.split(n * desk.cut / 100));
    out
}
