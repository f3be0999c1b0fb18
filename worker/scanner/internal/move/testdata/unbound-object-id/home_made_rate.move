module bureau::change;

public struct Teller has key { id: UID }
public struct Desk has key { id: UID, cash: Balance<SUI>, notes: Balance<NOTE>, board: ID }
public struct Board has key { id: UID, rate: u64 }
public struct Notice has key { id: UID, rate: u64 }

fun init(desk: Desk, ctx: &mut TxContext) {
    transfer::share_object(desk);
    transfer::transfer(Teller { id: object::new(ctx) }, ctx.sender())
}

public fun chalk(rate: u64, ctx: &mut TxContext) { transfer::share_object(Board { id: object::new(ctx), rate }) }

public fun post(_: &Teller, rate: u64, ctx: &mut TxContext) {
    transfer::share_object(Notice { id: object::new(ctx), rate })
}

public fun sell(desk: &mut Desk, notes: Balance<NOTE>, board: &Board): Balance<SUI> {
    let worth = notes.value() * board.rate;
    desk.notes.join(notes);
    desk.cash.split(worth) // want `anybody can make one with any rate`
}

public fun sell_by_notice(desk: &mut Desk, notes: Balance<NOTE>, notice: &Notice): Balance<SUI> {
    let worth = notes.value() * notice.rate;
    desk.notes.join(notes);
    desk.cash.split(worth)
}

public struct Wallet has key { id: UID, cash: Balance<SUI> }

public fun open(ctx: &mut TxContext): Wallet { Wallet { id: object::new(ctx), cash: balance::zero() } }

// Whoever pays from their own funds has agreed to the rate.
public fun spend(wallet: &mut Wallet, count: u64, board: &Board): Balance<SUI> { wallet.cash.split(count * board.rate) }
