module notes::boards;

const VERSION: u8 = 1;

public struct Board has key { id: UID, version: u8, keeper: address, until: u64 }

public fun put_up(until: u64, ctx: &mut TxContext) {
    transfer::share_object(Board { id: object::new(ctx), version: VERSION, keeper: ctx.sender(), until })
}

public fun tear_down(board: Board) {
    let Board { id, version, .. } = board;
    assert!(version == VERSION);
    id.delete() // want high `delete any Board`
}

public fun take_down(board: Board, ctx: &TxContext) {
    let Board { id, keeper, .. } = board;
    assert!(keeper == ctx.sender());
    id.delete()
}

public fun clear_away(board: Board, clock: &Clock) {
    let Board { id, until, .. } = board;
    assert!(until < clock.timestamp_ms());
    id.delete()
}
