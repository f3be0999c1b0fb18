module field::farm;

public struct Stake has store, drop { amount: u64, mark: u64 }
public struct Farm has key {
    id: UID, funds: Balance<SUI>, stakes: Table<address, Stake>, total: u64, ever: u64, index: u64,
    names: Table<u64, address>, numbers: Table<address, u64>,
}

public fun stake(farm: &mut Farm, paid: Balance<SUI>, ctx: &TxContext) {
    let stake = &mut farm.stakes[ctx.sender()];
    stake.amount = stake.amount + paid.value(); // want high `leaves their Farm.stakes.mark as it is`
    farm.total = farm.total + paid.value();
    farm.ever = farm.ever + paid.value();
    farm.funds.join(paid);
}

public fun harvest(farm: &mut Farm, ctx: &TxContext): Balance<SUI> {
    let stake = &mut farm.stakes[ctx.sender()];
    let due = stake.amount * (farm.index - stake.mark);
    stake.mark = farm.index;
    farm.funds.split(due)
}

public fun unstake(farm: &mut Farm, amount: u64, ctx: &TxContext): Balance<SUI> {
    let stake = &mut farm.stakes[ctx.sender()];
    stake.amount = stake.amount - amount;
    farm.total = farm.total - amount;
    farm.funds.split(amount)
}

public fun flee(farm: &mut Farm, ctx: &TxContext): Balance<SUI> {
    let stake = farm.stakes.remove(ctx.sender()); // want `without lowering Farm.total`
    farm.funds.split(stake.amount)
}

public fun enrol(farm: &mut Farm, number: u64, ctx: &TxContext) {
    farm.names.add(number, ctx.sender());
    farm.numbers.add(ctx.sender(), number);
}

public fun resign(farm: &mut Farm, ctx: &TxContext) {
    let number = farm.numbers.remove(ctx.sender());
    farm.names.remove(number);
}

public fun expel(farm: &mut Farm, number: u64) {
    farm.names.remove(number); // want `leaves it in Farm.numbers`
}
