module watch::guards;

public struct Chief has key { id: UID }
public struct GuardCap has key, store { id: UID }
public struct Roll has key { id: UID, serving: VecSet<ID> }
public struct Gate has key { id: UID, shut: bool, bell: u64, lamp: u64 }

fun init(roll: Roll, gate: Gate, ctx: &mut TxContext) {
    transfer::share_object(roll);
    transfer::share_object(gate);
    transfer::transfer(Chief { id: object::new(ctx) }, ctx.sender())
}

public fun enlist(_: &Chief, roll: &mut Roll, ctx: &mut TxContext): GuardCap {
    let cap = GuardCap { id: object::new(ctx) };
    roll.serving.insert(object::id(&cap));
    cap
}

public fun dismiss(_: &Chief, roll: &mut Roll, cap: ID) { roll.serving.remove(&cap) }

public fun ring(cap: &GuardCap, roll: &Roll, gate: &mut Gate, times: u64) {
    assert!(roll.serving.contains(&object::id(cap)));
    gate.bell = times
}

public fun light(cap: &GuardCap, roll: &Roll, gate: &mut Gate, lamp: u64) {
    assert!(roll.serving.contains(&object::id(cap)));
    gate.lamp = lamp
}

public fun shut(_: &GuardCap, gate: &mut Gate) { gate.shut = true } // want high `shut takes any GuardCap`
