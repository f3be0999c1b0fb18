module jar::shares;

public struct Jar has key { id: UID, funds: Balance<SUI>, shares: Supply<JAR>, debt: u64, parts: u64 }
public struct Loan has key, store { id: UID, parts: u64 }

fun up(a: u64, b: u64, c: u64): u64 { (a * b + c - 1) / c }

public fun enter(jar: &mut Jar, paid: Balance<SUI>): Balance<JAR> {
    let shares = up(paid.value(), jar.shares.supply_value(), jar.funds.value());
    jar.funds.join(paid);
    jar.shares.increase_supply(shares) // want medium `rounds up what its caller gets`
}

public fun leave(jar: &mut Jar, shares: Balance<JAR>): Balance<SUI> {
    let due = up(shares.value(), jar.funds.value(), jar.shares.supply_value());
    jar.shares.decrease_supply(shares);
    jar.funds.split(due) // want medium `rounds up what its caller gets`
}

public fun draw(jar: &mut Jar, shares: &mut Balance<JAR>, n: u64): Balance<SUI> {
    let cost = n * jar.shares.supply_value() / jar.funds.value();
    jar.shares.decrease_supply(shares.split(cost)); // want medium `rounds down the shares that it burns`
    jar.funds.split(n)
}

public fun draw_fairly(jar: &mut Jar, shares: &mut Balance<JAR>, n: u64): Balance<SUI> {
    let cost = up(n, jar.shares.supply_value(), jar.funds.value());
    jar.shares.decrease_supply(shares.split(cost));
    jar.funds.split(n)
}

public fun open(ctx: &mut TxContext): Loan { Loan { id: object::new(ctx), parts: 0 } }

public fun clear(jar: &mut Jar, loan: &mut Loan, purse: &mut Balance<SUI>) {
    let parts = loan.parts;
    let due = parts * jar.debt / jar.parts;
    jar.parts = jar.parts - parts;
    loan.parts = 0;
    jar.funds.join(purse.split(due)); // want medium `rounds down what it charges`
}
