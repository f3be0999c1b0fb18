module spring::pool;

public struct Keeper has key, store { id: UID }
public struct Pool has key, store { id: UID, water: Balance<SUI>, cups: Supply<Cup>, fee: u64, most: u64, closed: bool }
public struct Flask has key, store { id: UID, level: u64, label: u64, stamp: u64, colour: u64 }

// The deployer gets the pool, and shares it in a later transaction.
public fun hand_over(pool: Pool, flask: Flask, ctx: &mut TxContext) {
    transfer::public_transfer(pool, ctx.sender());
    transfer::public_transfer(flask, ctx.sender())
}

fun init(ctx: &mut TxContext) { transfer::transfer(Keeper { id: object::new(ctx) }, ctx.sender()) }

public fun set_fee(_: &Keeper, pool: &mut Pool, fee: u64) { pool.fee = fee }
public fun set_most(_: &Keeper, pool: &mut Pool, most: u64) { pool.most = most }
public fun close(pool: &mut Pool, closed: bool) { pool.closed = closed } // want `Anybody can call close to set Pool.closed`

public fun pour(pool: &mut Pool, water: Balance<SUI>): Balance<Cup> {
    assert!(!pool.closed && water.value() <= pool.most);
    let n = water.value() - pool.fee;
    pool.water.join(water);
    pool.cups.increase_supply(n)
}

// A flask is its holder's, although the keeper may mark it too.
public fun fill(_: &Keeper, flask: &mut Flask, level: u64) { flask.level = level }
public fun stamp(_: &Keeper, flask: &mut Flask, stamp: u64) { flask.stamp = stamp }
public fun label(flask: &mut Flask, label: u64) { flask.label = label }
public fun paint(flask: &mut Flask, colour: u64) { flask.colour = colour }
