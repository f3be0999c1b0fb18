use solitaire::*;

pub fn redeem(ctx: &ExecutionContext, accs: &mut Redeem, _data: Nothing) -> Result<()> {
    let sum = accs.note.amount - accs.note.fee;
    let call = spl_token::instruction::mint_to(&ID, accs.mint.key, accs.to.key, accs.minter.key, &[], sum)?;
    invoke_seeded(&call, ctx, &accs.minter, None)
}

pub fn redeem_tested(ctx: &ExecutionContext, accs: &mut Redeem, _data: Nothing) -> Result<()> {
    assert!(accs.note.fee <= accs.note.amount);
    let sum = accs.note.amount - accs.note.fee;
    let call = spl_token::instruction::mint_to(&ID, accs.mint.key, accs.to.key, accs.minter.key, &[], sum)?;
    invoke_seeded(&call, ctx, &accs.minter, None)
}

#[derive(FromAccounts)]
pub struct Redeem<'b> {
    pub note: Posted<'b, Note>,
    pub mint: Info<'b>,
    pub to: Info<'b>,
    pub minter: Derive<Info<'b>, "minter">,
}
