module bank::fees;

public struct Bank has key { id: UID, funds: Balance<SUI>, ore: Balance<ORE>, slips: Table<address, u64> }

public fun pay_in(bank: &mut Bank, mut paid: Coin<SUI>, ctx: &mut TxContext) {
    let n = paid.value();
    transfer::public_transfer(paid.split(n / 100, ctx), @bank);
    let slip = &mut bank.slips[ctx.sender()];
    *slip = *slip + n; // want high `gives a part of it away`
    bank.funds.join(paid.into_balance());
}

public fun pay_in_net(bank: &mut Bank, mut paid: Coin<SUI>, ctx: &mut TxContext) {
    let fee = paid.value() / 100;
    transfer::public_transfer(paid.split(fee, ctx), @bank);
    let slip = &mut bank.slips[ctx.sender()];
    *slip = *slip + paid.value();
    bank.funds.join(paid.into_balance());
}

public fun draw(bank: &mut Bank, n: u64, ctx: &TxContext): Balance<SUI> {
    let slip = &mut bank.slips[ctx.sender()];
    *slip = *slip - n;
    bank.funds.split(n)
}

// The payment is measured as part of the balance that it has joined.
public fun swap(bank: &mut Bank, paid: Balance<SUI>, n: u64): Balance<ORE> {
    let before = (bank.funds.value() as u128) * (bank.ore.value() as u128);
    bank.funds.join(paid);
    let bought = bank.ore.split(n);
    assert!((bank.funds.value() as u128) * (bank.ore.value() as u128) >= before);
    bought
}
