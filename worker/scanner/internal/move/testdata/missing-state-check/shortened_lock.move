module jar::locks;

public struct Jar has key { id: UID, funds: Balance<SUI>, until: u64 }

public fun seal(funds: Balance<SUI>, until: u64, ctx: &mut TxContext) {
    transfer::transfer(Jar { id: object::new(ctx), funds, until }, ctx.sender())
}

public fun reseal(jar: &mut Jar, span: u64, clock: &Clock) {
    jar.until = clock.timestamp_ms() + span; // want medium `even to before the time`
}

public fun prolong(jar: &mut Jar, until: u64) {
    assert!(until > jar.until);
    jar.until = until;
}

public fun empty(jar: &mut Jar, clock: &Clock): Balance<SUI> {
    assert!(clock.timestamp_ms() >= jar.until);
    jar.funds.withdraw_all()
}
