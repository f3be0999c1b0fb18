module drop::claims;

use sui::hash;

public struct Drop has key { id: UID, root: vector<u8>, funds: Balance<SUI>, done: Table<address, bool> }

fun prove(drop: &Drop, mut node: vector<u8>, path: vector<vector<u8>>) {
    path.do!(|sibling| {
        node.append(sibling);
        node = hash::keccak256(&node);
    });
    assert!(node == drop.root); // want high `does not include .n.`
}

public fun claim(drop: &mut Drop, n: u64, path: vector<vector<u8>>, ctx: &TxContext): Balance<SUI> {
    prove(drop, hash::keccak256(&bcs::to_bytes(&ctx.sender())), path);
    drop.done.add(ctx.sender(), true);
    drop.funds.split(n)
}

public fun claim_own(drop: &mut Drop, n: u64, path: vector<vector<u8>>, ctx: &TxContext): Balance<SUI> {
    let mut leaf = bcs::to_bytes(&ctx.sender());
    leaf.append(bcs::to_bytes(&n));
    prove(drop, hash::keccak256(&leaf), path);
    drop.done.add(ctx.sender(), true);
    drop.funds.split(n)
}
