module court::writs;

public struct Judge has key { id: UID }
public struct Court has key { id: UID, key: vector<u8>, fines: u64, hours: u64 }

public struct Writ { fine: u64 }
public struct Ruling { text: vector<u8> }
public struct Hours has drop { until: u64 }

fun init(court: Court, ctx: &mut TxContext) {
    transfer::share_object(court);
    transfer::transfer(Judge { id: object::new(ctx) }, ctx.sender())
}

public fun issue(_: &Judge, fine: u64): Writ { new_writ(fine) }

public fun new_writ(fine: u64): Writ { Writ { fine } } // want `new_writ lets anybody make the Writ`

public fun serve(court: &mut Court, writ: Writ) {
    let Writ { fine } = writ;
    court.fines = fine
}

public fun verify(court: &Court, text: vector<u8>, signature: vector<u8>): Ruling {
    assert!(ed25519::ed25519_verify(&signature, &court.key, &text));
    Ruling { text }
}

// The attribute that kept it for tests has been lost.
public fun ruling_for_testing(text: vector<u8>): Ruling { Ruling { text } } // want `lets anybody make the Ruling`

// Hours are put in force by a judge, whoever made them.
public fun late_hours(_: &Judge, until: u64): Hours { Hours { until } }
public fun usual_hours(): Hours { Hours { until: 17 } }
public fun set_hours(_: &Judge, court: &mut Court, hours: Hours) { court.hours = hours.until }
