module club::roll;

public struct Roll has key { id: UID, members: vector<address>, most: u64, tally: u64 }

fun init(ctx: &mut TxContext) {
    transfer::share_object(Roll { id: object::new(ctx), members: vector[], most: 20, tally: 0 })
}

fun has_room(roll: &Roll) { assert!(roll.members.length() < roll.most) }

public fun join(roll: &mut Roll, ctx: &TxContext) {
    has_room(roll);
    roll.members.push_back(ctx.sender());
}

public fun count(roll: &mut Roll) { roll.members.do_ref!(|_| roll.tally = roll.tally + 1) }
