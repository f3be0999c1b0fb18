module jar::vault;

public struct Jar has key { id: UID, funds: Balance<SUI>, worth: u64, shares: Supply<JAR> }
public struct Tin has key { id: UID, funds: Balance<SUI>, shares: Supply<TIN>, issued: u64, most: u64 }
public struct Urn has key { id: UID, funds: Balance<SUI>, shares: Supply<URN>, ever: u64 }

public fun enter(jar: &mut Jar, paid: Balance<SUI>): Balance<JAR> {
    let shares = paid.value() * jar.shares.supply_value() / jar.worth;
    jar.worth = jar.worth + paid.value();
    transfer::public_transfer(paid, @jar);
    jar.shares.increase_supply(shares)
}

public fun leave(jar: &mut Jar, shares: Balance<JAR>): Balance<SUI> {
    let due = shares.value() * jar.worth / jar.shares.supply_value();
    jar.shares.decrease_supply(shares);
    jar.funds.split(due) // want medium `prices shares by Jar.worth and leaves it`
}

public fun fill_tin(tin: &mut Tin, paid: Balance<SUI>): Balance<TIN> {
    let n = paid.value() / 7;
    tin.issued = tin.issued + n;
    assert!(tin.issued <= tin.most);
    tin.funds.join(paid);
    tin.shares.increase_supply(n)
}

public fun empty_tin(tin: &mut Tin, shares: Balance<TIN>): Balance<SUI> {
    let n = tin.shares.decrease_supply(shares); // want medium `burns from Tin.shares and leaves Tin.issued`
    tin.funds.split(n * 7)
}

// Nothing goes by this count, so it is a statistic.
public fun fill_urn(urn: &mut Urn, paid: Balance<SUI>): Balance<URN> {
    let n = paid.value() / 7;
    urn.ever = urn.ever + n;
    urn.funds.join(paid);
    urn.shares.increase_supply(n)
}

public fun empty_urn(urn: &mut Urn, shares: Balance<URN>): Balance<SUI> {
    let n = urn.shares.decrease_supply(shares);
    urn.funds.split(n * 7)
}
