module tailor::orders;

const OPEN: u8 = 0;
const SEWN: u8 = 1;
const DROPPED: u8 = 2;

public struct Tailor has key { id: UID }
public struct Shop has key { id: UID, till: Balance<SUI>, orders: Table<u64, Order>, bills: Table<u64, Bill> }
public struct Order has store { client: address, deposit: u64, stage: u8 }
public struct Bill has store { payee: address, sum: u64, due: u64, paid: bool }

fun init(shop: Shop, ctx: &mut TxContext) {
    transfer::share_object(shop);
    transfer::transfer(Tailor { id: object::new(ctx) }, ctx.sender())
}

public fun sew(_: &Tailor, shop: &mut Shop, n: u64): Balance<SUI> {
    let order = &mut shop.orders[n];
    assert!(order.stage == OPEN);
    order.stage = SEWN;
    shop.till.split(order.deposit)
}

public fun order(shop: &mut Shop, n: u64, deposit: Balance<SUI>, ctx: &TxContext) {
    shop.orders.add(n, Order { client: ctx.sender(), deposit: deposit.value(), stage: OPEN });
    shop.till.join(deposit);
}

public fun drop_order(shop: &mut Shop, n: u64, ctx: &TxContext): Balance<SUI> {
    let order = &mut shop.orders[n];
    assert!(order.client == ctx.sender() && order.stage != DROPPED);
    order.stage = DROPPED;
    shop.till.split(order.deposit) // want `even when sew has done so`
}

public fun drop_if_open(shop: &mut Shop, n: u64, ctx: &TxContext): Balance<SUI> {
    let order = &mut shop.orders[n];
    assert!(order.client == ctx.sender() && order.stage == OPEN);
    order.stage = DROPPED;
    shop.till.split(order.deposit)
}

public fun pay(shop: &mut Shop, n: u64, clock: &Clock, ctx: &mut TxContext) {
    let bill = &mut shop.bills[n];
    assert!(clock.timestamp_ms() >= bill.due);
    bill.paid = true;
    transfer::public_transfer(coin::take(&mut shop.till, bill.sum, ctx), bill.payee) // want `even when pay has`
}

public struct Plan has key { id: UID, purse: Balance<SUI>, stages: vector<Stage>, next: u64, payee: address }
public struct Stage has store { sum: u64, paid: bool }

// Each stage has one turn.
public fun pay_next(plan: &mut Plan, ctx: &mut TxContext) {
    let stage = &mut plan.stages[plan.next];
    stage.paid = true;
    plan.next = plan.next + 1;
    transfer::public_transfer(coin::take(&mut plan.purse, stage.sum, ctx), plan.payee)
}
