module fair::sale;

public enum Phase has copy, drop, store { Open, Won, Lost }
public struct Sale has key { id: UID, phase: Phase, funds: Balance<SUI>, goods: Balance<GEM>, title: u64 }
public struct Key has key { id: UID }

public fun commit(sale: &mut Sale, paid: Balance<SUI>) {
    assert!(sale.phase == Phase::Open);
    sale.funds.join(paid);
}

public fun win(sale: &mut Sale) {
    assert!(sale.phase == Phase::Open);
    sale.phase = Phase::Won
}

public fun claim(sale: &mut Sale, n: u64): Balance<GEM> {
    assert!(sale.phase == Phase::Won);
    sale.goods.split(n)
}

public fun cancel(_: &Key, sale: &mut Sale) { sale.phase = Phase::Lost } // want `never tests Sale.phase`

public fun rename(_: &Key, sale: &mut Sale, title: u64) { sale.title = title }
