module trust::grants;

public struct Trust has key { id: UID, funds: Balance<SUI> }
public struct Grant has key { id: UID, whole: u64, drawn: u64, from: u64, lasts: u64 }

fun init(trust: Trust) { transfer::share_object(trust) }

fun part(grant: &Grant, time: u64): u64 { ((grant.whole as u128) * (time as u128) / (grant.lasts as u128)) as u64 }

public fun draw(trust: &mut Trust, grant: &mut Grant, clock: &Clock): Balance<SUI> {
    let due = part(grant, (clock.timestamp_ms() - grant.from).min(grant.lasts));
    let amount = due - grant.drawn;
    grant.drawn = due;
    trust.funds.split(amount)
}

public fun draw_on(trust: &mut Trust, grant: &mut Grant, clock: &Clock): Balance<SUI> {
    let amount = part(grant, clock.timestamp_ms() - grant.from) - grant.drawn;
    grant.drawn = grant.drawn + amount;
    trust.funds.split(amount) // want `never stops at Grant.lasts`
}

public fun draw_and_forget(trust: &mut Trust, grant: &mut Grant, clock: &Clock): Balance<SUI> {
    let amount = part(grant, (clock.timestamp_ms() - grant.from).min(grant.lasts)) - grant.drawn;
    grant.drawn = amount; // want `forgets the earlier ones`
    trust.funds.split(amount)
}

public fun draw_by_cases(trust: &mut Trust, grant: &mut Grant, clock: &Clock): Balance<SUI> {
    let gone = clock.timestamp_ms() - grant.from;
    let due = if (gone >= grant.lasts) grant.whole else part(grant, gone);
    let amount = due - grant.drawn;
    grant.drawn = due;
    trust.funds.split(amount)
}
