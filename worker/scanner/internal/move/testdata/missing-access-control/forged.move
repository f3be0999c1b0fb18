module safe::rules;

public struct Rules has key { id: UID, boss: address, note: u64 }
public struct Safe has key { id: UID, rules: ID, funds: Balance<SUI> }

public fun open(ctx: &mut TxContext) {
    let rules = Rules { id: object::new(ctx), boss: ctx.sender(), note: 0 };
    transfer::share_object(Safe { id: object::new(ctx), rules: object::id(&rules), funds: balance::zero() });
    transfer::share_object(rules);
}

public fun empty(rules: &Rules, safe: &mut Safe, ctx: &TxContext): Balance<SUI> {
    assert!(rules.boss == ctx.sender());
    safe.funds.withdraw_all() // want high `anybody can make a Rules`
}

public fun empty_own(rules: &Rules, safe: &mut Safe, ctx: &TxContext): Balance<SUI> {
    assert!(rules.boss == ctx.sender() && safe.rules == object::id(rules));
    safe.funds.withdraw_all()
}

public fun annotate(rules: &mut Rules, note: u64, ctx: &TxContext) {
    assert!(rules.boss == ctx.sender());
    rules.note = note;
}
