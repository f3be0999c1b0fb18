module pair::pool;

public struct Pool has key { id: UID, fee_x: u64, fee_y: u64, cap: u64, floor: u64, owner: address, next_owner: address }

public fun fee_y(pool: &Pool): u64 { pool.fee_x } // want `named after Pool.fee_y`

public fun fee_x(pool: &Pool): u64 { pool.fee_x }

public fun set_floor(pool: &mut Pool, value: u64) { pool.cap = value } // want `meant for Pool.floor`

public fun set_owner(pool: &mut Pool, owner: address) { pool.next_owner = owner }

public fun collect(pool: &mut Pool, paid_x: u64, paid_y: u64) {
    pool.fee_x = pool.fee_x + paid_x;
    pool.fee_y = pool.fee_y + paid_x; // want `still has .paid_x., where .paid_y. would fit`
}

public fun collect_both(pool: &mut Pool, paid_x: u64, paid_y: u64, rate: u64) {
    pool.fee_x = pool.fee_x + paid_x * rate;
    pool.fee_y = pool.fee_y + paid_y * rate;
}
