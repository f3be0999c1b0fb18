module press::royalties;

public struct Work has key { id: UID, share: Share, pages: u64 }
public struct Share has copy, drop, store { parts: u64, whole: u64 }

public fun share(parts: u64, whole: u64): Share {
    assert!(parts <= whole);
    Share { parts, whole }
}

public fun publish(parts: u64, whole: u64, pages: u64, ctx: &mut TxContext) {
    let share = Share { parts, whole }; // want `parts <= whole`
    transfer::share_object(Work { id: object::new(ctx), share, pages });
    transfer::freeze_object(Notice { id: object::new(ctx), whole })
}

public struct Notice has key { id: UID, whole: u64 }

// A limit that goes into no field is the caller's own.
public fun shorten(work: &mut Work, pages: u64, most: u64) {
    assert!(pages <= most);
    work.pages = pages
}

public struct Serial has key { id: UID, weeks: u64, copies: u64 }

public fun plan(weeks: u64, copies: u64, ctx: &mut TxContext) {
    assert!(weeks > 0 && copies > 0);
    transfer::share_object(Serial { id: object::new(ctx), weeks, copies })
}

public fun stretch(serial: &mut Serial, weeks: u64) { serial.weeks = weeks } // want `weeks > 0`

// Nothing divides by this one.
public fun reprint(serial: &mut Serial, copies: u64) { serial.copies = copies }

public fun weekly(serial: &Serial): u64 { serial.copies / serial.weeks }

// The bound is worked out, so the order holds.
public fun publish_half(parts: u64, ctx: &mut TxContext) {
    transfer::share_object(Work { id: object::new(ctx), share: Share { parts, whole: 2 * parts }, pages: 1 })
}
