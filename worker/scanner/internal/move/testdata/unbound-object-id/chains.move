module club::motions;

public struct Club has key { id: UID }
public struct ChairCap has key, store { id: UID, club: ID }
public struct Motion has key { id: UID, club: ID, struck: bool }

public fun found(ctx: &mut TxContext): ChairCap {
    let club = Club { id: object::new(ctx) };
    let cap = ChairCap { id: object::new(ctx), club: object::id(&club) };
    transfer::share_object(club);
    cap
}

public fun table(club: &Club, ctx: &mut TxContext) {
    transfer::share_object(Motion { id: object::new(ctx), club: object::id(club), struck: false })
}

public fun strike(cap: &ChairCap, club: &Club, motion: &mut Motion) { // want high `never Motion.club`
    assert!(cap.club == object::id(club));
    motion.struck = true
}

public fun restore(cap: &ChairCap, club: &Club, motion: &mut Motion) {
    assert!(cap.club == object::id(club) && motion.club == cap.club);
    motion.struck = false
}

// Nothing is known of a struct whose declaration is absent.
public fun petition(club: &Club, ctx: &mut TxContext) {
    transfer::share_object(Petition { id: object::new(ctx), club: object::id(club), struck: false })
}

public fun dismiss(cap: &ChairCap, club: &Club, petition: &mut Petition) {
    assert!(cap.club == object::id(club));
    petition.struck = true
}
