module toll::gate;

public struct Boss has key { id: UID }
public struct Gate has key { id: UID, funds: Balance<SUI>, fee: u64 }

public fun set_fee(_: &Boss, gate: &mut Gate, fee: u64) {
    assert!(fee > 0);
    gate.fee = fee; // want medium `stores any rate in Gate.fee`
}

public fun draw(gate: &mut Gate, n: u64): Balance<SUI> { gate.funds.split(n - n * gate.fee / 10000) }
