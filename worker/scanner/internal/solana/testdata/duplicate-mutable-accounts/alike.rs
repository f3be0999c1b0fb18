use anchor_lang::prelude::*;

// That the two must be of one kind does not keep them apart.
pub fn send(ctx: Context<Send>, n: u64) -> Result<()> {
    if ctx.accounts.from.kind != ctx.accounts.to.kind {
        return err!(PurseError::Unlike);
    }
    ctx.accounts.from.amount -= n;
    ctx.accounts.to.amount += n; // want `one account as both`
    Ok(())
}

pub fn convert(ctx: Context<Send>, n: u64) -> Result<()> {
    if ctx.accounts.from.kind == ctx.accounts.to.kind {
        return err!(PurseError::Alike);
    }
    ctx.accounts.from.amount -= n;
    ctx.accounts.to.amount += n;
    Ok(())
}

#[derive(Accounts)]
pub struct Send<'info> {
    #[account(mut)]
    pub from: Account<'info, Purse>,
    #[account(mut)]
    pub to: Account<'info, Purse>,
}
