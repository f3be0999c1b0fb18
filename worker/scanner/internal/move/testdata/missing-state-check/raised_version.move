module silo::bins;

const VERSION: u64 = 3;

public struct Silo has key { id: UID, version: u64, grain: Balance<SUI>, shares: Table<address, u64> }

fun init(silo: Silo) { transfer::share_object(silo) }

// The newest code claims the object as it tests the version.
fun claim(silo: &mut Silo) {
    if (silo.version < VERSION) silo.version = VERSION;
    assert!(silo.version == VERSION)
}

public fun fill(silo: &mut Silo, grain: Balance<SUI>, ctx: &TxContext) {
    silo.claim();
    *&mut silo.shares[ctx.sender()] = silo.shares[ctx.sender()] + grain.value();
    silo.grain.join(grain);
}

public fun join(silo: &mut Silo, ctx: &TxContext) {
    silo.claim();
    silo.shares.add(ctx.sender(), 0)
}

public fun draw(silo: &mut Silo, n: u64, ctx: &TxContext): Balance<SUI> { // want medium `Silo.version`
    *&mut silo.shares[ctx.sender()] = silo.shares[ctx.sender()] - n;
    silo.grain.split(n)
}
