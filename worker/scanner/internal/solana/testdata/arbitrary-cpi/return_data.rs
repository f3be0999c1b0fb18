use anchor_lang::prelude::*;

pub fn ask_anyone(ctx: Context<Ask>) -> Result<()> {
    let appraiser = ctx.accounts.appraiser.key();
    invoke(&Instruction::new_with_bytes(appraiser, &[1], vec![]), &[])?; // want high `appraiser`
    let (responder, answer) = get_return_data().unwrap();
    require_keys_eq!(responder, appraiser);
    ctx.accounts.lot.grade = answer[0];
    Ok(())
}

pub fn ask(ctx: Context<Ask>) -> Result<()> {
    let appraiser = ctx.accounts.appraiser.key();
    require_keys_eq!(appraiser, ctx.accounts.lot.appraiser);
    invoke(&Instruction::new_with_bytes(appraiser, &[1], vec![]), &[])?;
    let (responder, answer) = get_return_data().unwrap();
    require_keys_eq!(responder, appraiser);
    ctx.accounts.lot.grade = answer[0];
    Ok(())
}

#[derive(Accounts)]
pub struct Ask<'info> {
    #[account(mut)]
    pub lot: Account<'info, Lot>,
    pub appraiser: UncheckedAccount<'info>,
}
