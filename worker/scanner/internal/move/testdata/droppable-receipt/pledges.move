module lend::pledges;

public struct Gallery has key { id: UID, painting: Option<Painting>, funds: Balance<SUI> }
public struct Painting has key, store { id: UID }
public struct Slip has drop { painting: ID } // want `discard it`
public struct Obligation has store { due: u64 } // want `put it away`
public struct LoanReceipt has key, store { id: UID, due: u64 }

public fun take(gallery: &mut Gallery): (Painting, Slip) {
    let painting = gallery.painting.extract();
    let slip = Slip { painting: object::id(&painting) };
    (painting, slip)
}

public fun put_back(gallery: &mut Gallery, painting: Painting, slip: Slip) {
    assert!(slip.painting == object::id(&painting));
    gallery.painting.fill(painting)
}

public fun lend(gallery: &mut Gallery, due: u64): (Balance<SUI>, Obligation) { (gallery.funds.split(due), Obligation { due }) }

public fun settle(gallery: &mut Gallery, funds: Balance<SUI>, obligation: Obligation) {
    let Obligation { due } = obligation;
    assert!(gallery.funds.join(funds) >= due)
}
