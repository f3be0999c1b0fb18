module kiln::firings;

public struct Kiln has key { id: UID, clay: Balance<SUI> }
public struct Firing has key { id: UID, weight: u64, cool_at: u64 }

fun init(kiln: Kiln) { transfer::share_object(kiln) }

public fun load(kiln: &mut Kiln, clay: Balance<SUI>, clock: &Clock, ctx: &mut TxContext): Firing {
    let weight = clay.value();
    kiln.clay.join(clay);
    Firing { id: object::new(ctx), weight, cool_at: clock.timestamp_ms() + 1000 }
}

public fun unload(kiln: &mut Kiln, firing: Firing, now: u64): Balance<SUI> {
    let Firing { id, weight, cool_at } = firing;
    assert!(now >= cool_at); // want high `its caller says what time it is`
    id.delete();
    kiln.clay.split(weight)
}

// A later time that the holder asks for claims nothing about the present.
public fun prolong(firing: &mut Firing, until: u64) {
    assert!(until >= firing.cool_at);
    firing.cool_at = until
}
