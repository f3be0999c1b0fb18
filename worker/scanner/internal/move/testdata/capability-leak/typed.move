module pools::licences;

public struct ListingCap has key, store { id: UID, coin: TypeName }
public struct Board has key { id: UID, listed: VecSet<TypeName> }

public fun for_any<C>(ctx: &mut TxContext): ListingCap { licence<C>(ctx) } // want `returns a new ListingCap`

public fun for_own<C>(_: &TreasuryCap<C>, ctx: &mut TxContext): ListingCap { licence<C>(ctx) }

fun licence<C>(ctx: &mut TxContext): ListingCap { ListingCap { id: object::new(ctx), coin: type_name::get<C>() } }

public fun list<C>(board: &mut Board, cap: &ListingCap) {
    assert!(cap.coin == type_name::get<C>());
    board.listed.insert(cap.coin)
}
