module silo::grain;

const VERSION: u64 = 2;

public struct Silo has key { id: UID, version: u64, shut: bool, held: Balance<SUI>, due: u64, cap: TreasuryCap<GRAIN> }

public fun build(_: &AdminCap, cap: TreasuryCap<GRAIN>, ctx: &mut TxContext) {
    let (id, held) = (object::new(ctx), balance::zero());
    transfer::share_object(Silo { id, version: VERSION, shut: false, held, due: 0, cap });
}

public fun shut(_: &AdminCap, silo: &mut Silo, shut: bool) { silo.shut = shut }

public fun enter(silo: &mut Silo, paid: Balance<SUI>, ctx: &mut TxContext): Coin<GRAIN> {
    assert!(silo.version == VERSION && !silo.shut);
    let shares = silo.cap.mint(paid.value(), ctx);
    silo.held.join(paid);
    shares
}

public fun give_notice(silo: &mut Silo, shares: Coin<GRAIN>) {
    assert!(silo.version == VERSION && !silo.shut);
    silo.due = silo.due + silo.cap.burn(shares);
}

public fun leave(silo: &mut Silo, shares: Coin<GRAIN>): Balance<SUI> { // want medium `without the test`
    assert!(silo.version == VERSION);
    let amount = shares.value() * 99 / 100;
    silo.cap.burn(shares);
    silo.held.split(amount)
}
