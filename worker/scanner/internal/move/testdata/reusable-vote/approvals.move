module board::motions;

public struct Board has key { id: UID, members: VecSet<address>, motions: Table<u64, Motion>, quorum: u64, fee: u64 }
public struct Motion has store { ayes: u64, names: vector<address>, signed: VecSet<address>, fee: u64 }

fun init(board: Board) { transfer::share_object(board) }

public fun second(board: &mut Board, n: u64, ctx: &TxContext) {
    assert!(board.members.contains(&ctx.sender()));
    let motion = &mut board.motions[n];
    motion.names.push_back(ctx.sender());
    motion.ayes = motion.ayes + 1 // want `has done so before`
}

public fun second_once(board: &mut Board, n: u64, ctx: &TxContext) {
    assert!(board.members.contains(&ctx.sender()));
    let motion = &mut board.motions[n];
    assert!(!motion.names.contains(&ctx.sender()));
    motion.names.push_back(ctx.sender());
    motion.ayes = motion.ayes + 1
}

public fun sign(board: &mut Board, n: u64, ctx: &TxContext) {
    assert!(board.members.contains(&ctx.sender()));
    let motion = &mut board.motions[n];
    motion.signed.insert(ctx.sender());
    motion.ayes = motion.ayes + 1
}

public fun carry(board: &mut Board, n: u64) {
    assert!(board.motions[n].ayes >= board.quorum);
    board.fee = board.motions[n].fee
}
