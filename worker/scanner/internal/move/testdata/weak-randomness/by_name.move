// Nothing here uses the bytes, so the name is all that says what they are for.
module demo::names;

public fun random_bytes(ctx: &TxContext): vector<u8> { hash::keccak256(ctx.digest()) } // want `offers a random value`
