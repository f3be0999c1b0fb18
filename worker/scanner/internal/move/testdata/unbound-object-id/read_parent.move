module fete::draws;

public struct Draw has key { id: UID, winner: u64 }
public struct Stub has key, store { id: UID, draw: ID, number: u64, of: ID }
public struct Rosette has key, store { id: UID }

public fun open(winner: u64, ctx: &mut TxContext) { transfer::share_object(Draw { id: object::new(ctx), winner }) }

public fun enter(draw: &Draw, number: u64, series: ID, ctx: &mut TxContext): Stub {
    Stub { id: object::new(ctx), draw: object::id(draw), number, of: series }
}

public fun claim(draw: &Draw, stub: &Stub, ctx: &mut TxContext): Rosette { // want high `never compares Stub.draw`
    assert!(draw.winner == stub.number);
    Rosette { id: object::new(ctx) }
}

// A question changes nothing.
public fun has_won(draw: &Draw, stub: &Stub): bool { draw.winner == stub.number }

public struct Share has key, store { id: UID, fund: ID, worth: u64 }

public fun fund_of(share: &Share, fund: ID): bool { share.fund == fund }

public fun merge(share: &mut Share, other: Share) {
    let Share { id, fund: _, worth } = other;
    id.delete();
    share.worth = share.worth + worth // want `without comparing their fund`
}

public fun cash(share: &mut Share, draw: &mut Draw) {
    assert!(share.fund == object::id(draw));
    share.worth = 0
}

public struct Scoop has store { of: ID, grams: u64 }

public fun scoop(draw: &Draw): Scoop { Scoop { of: object::id(draw), grams: 0 } }

public fun tip_in(scoop: &mut Scoop, draw: &mut Draw) {
    assert!(scoop.of == object::id(draw));
    draw.winner = draw.winner + scoop.grams;
    scoop.grams = 0
}

public fun heap(scoop: &mut Scoop, other: Scoop) {
    let Scoop { of: _, grams } = other;
    scoop.grams = scoop.grams + grams // want `without comparing their of`
}
