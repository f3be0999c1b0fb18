module gift::list;

public struct Giver has key { id: UID }
public struct Gifts has key { id: UID, coins: Balance<SUI>, due: Table<address, u64> }

fun init(gifts: Gifts, ctx: &mut TxContext) {
    transfer::share_object(gifts);
    transfer::transfer(Giver { id: object::new(ctx) }, ctx.sender())
}

public fun promise(_: &Giver, gifts: &mut Gifts, to: address, n: u64) { gifts.due.add(to, n) }

// Being on the list is no reason to be trusted with taking one's gift only once.
public fun collect(gifts: &mut Gifts, ctx: &TxContext): Balance<SUI> {
    let n = gifts.due[ctx.sender()];
    gifts.coins.split(n) // want `the same amount can be taken again`
}

public fun collect_once(gifts: &mut Gifts, ctx: &TxContext): Balance<SUI> {
    let n = gifts.due.remove(ctx.sender());
    gifts.coins.split(n)
}
